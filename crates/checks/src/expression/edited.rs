//! An expression that is being written, and so may be half typed.

use crdcheck_cel::{Completions, Description, Environment, Language, ShapeId, Shapes, Variable};
use crdcheck_model::Schema;
use crdcheck_yaml::Node;

/// Types that come from schemas, whose descriptions an editor shows.
pub trait SchemaBacked<'a>: Shapes {
    /// `None` for a type that the server supplies.
    fn schema_of(&self, shape: ShapeId) -> Option<Schema<'a>>;
}

/// Offsets count bytes of its decoded text.
pub struct EditedExpression<'a> {
    text: &'a str,
    shapes: Box<dyn SchemaBacked<'a> + 'a>,
    variables: Vec<Variable>,
    language: Language,
}

impl<'a> EditedExpression<'a> {
    pub fn new(
        scalar: Node<'a>,
        shapes: Box<dyn SchemaBacked<'a> + 'a>,
        variables: Vec<Variable>,
        language: Language,
    ) -> Self {
        EditedExpression { text: scalar.as_str().unwrap_or_default(), shapes, variables, language }
    }

    fn environment(&self) -> Environment<'_> {
        Environment { shapes: &*self.shapes, variables: &self.variables, language: self.language }
    }

    pub fn complete(&self, offset: usize) -> Completions {
        crdcheck_cel::complete(self.text, offset, &self.environment())
    }

    pub fn describe(&self, offset: usize) -> Option<Description> {
        crdcheck_cel::describe(self.text, offset, &self.environment())
    }

    pub fn schema(&self, shape: ShapeId) -> Option<Schema<'a>> {
        self.shapes.schema_of(shape)
    }
}
