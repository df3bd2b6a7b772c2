//! Everything that compiling one expression learnt from the host's types.
//!
//! The compiler sees the types only through this record. So if another schema gives the same answers to the same
//! questions, the compiled result holds for it too, and can be reused without any risk.

use rustc_hash::FxHashMap;

use crate::environment::{Environment, Variable};
use crate::host::{Kind, ShapeId, Shapes};
use crate::language::Language;
use crate::static_type::StaticType;

/// A variable, or something that an expression looked for below one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DependencyId(u32);

impl DependencyId {
    /// For the list that [`Dependencies::locate`] fills.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// By its name in the data.
    Field(Box<str>),
    /// The items of a list or the values of a map.
    Element,
}

#[derive(Debug)]
enum Route {
    /// The first variable that has this type, by its index.
    Variable(usize),
    Below(DependencyId, Step),
}

#[derive(Debug)]
struct Dependency {
    route: Route,
    /// `None` if rules see nothing there.
    kind: Option<Kind>,
    size: Option<u64>,
    key_size: Option<u64>,
}

#[derive(Debug)]
pub struct Dependencies {
    list: Vec<Dependency>,
    /// Each variable as it was declared, with its type.
    variables: Vec<(Variable, DependencyId)>,
    language: Language,
    /// Static and named types are not recorded, so an expression that has one is never reused.
    is_complete: bool,
}

fn follow(shapes: &dyn Shapes, parent: ShapeId, step: &Step) -> Option<ShapeId> {
    match step {
        Step::Field(name) => shapes.field(parent, name).filter(|&field| shapes.is_visible(field)),
        Step::Element => shapes.element(parent),
    }
}

impl Dependencies {
    /// Finds the shape of each. False if this environment differs in any way that mattered to the expression.
    pub fn locate(&self, environment: &Environment, found: &mut Vec<Option<ShapeId>>) -> bool {
        let shapes = environment.shapes;
        found.clear();
        self.declares_alike(environment)
            && self.list.iter().all(|dependency| {
                let shape = match &dependency.route {
                    Route::Below(parent, step) => found[parent.index()].and_then(|parent| follow(shapes, parent, step)),
                    Route::Variable(index) => Some(environment.variables[*index].shape),
                };
                found.push(shape);
                shape.map(|shape| shapes.kind(shape)) == dependency.kind
                    && shape.is_none_or(|shape| {
                        dependency.size.is_none_or(|size| size == shapes.max_size(shape))
                            && dependency.key_size.is_none_or(|size| size == shapes.max_key_size(shape))
                    })
            })
            && self.is_complete
    }

    fn declares_alike(&self, environment: &Environment) -> bool {
        let is_alike = |((then, ty), now): (&(Variable, DependencyId), &Variable)| {
            let first_of_type = environment.variables.iter().position(|other| other.shape == now.shape);
            (then.name, then.is_optional) == (now.name, now.is_optional)
                && matches!(self.list[ty.index()].route, Route::Variable(first) if Some(first) == first_of_type)
        };
        self.language == environment.language
            && self.variables.len() == environment.variables.len()
            && self.variables.iter().zip(environment.variables).all(is_alike)
    }

    /// Those whose size the cost estimate asked for.
    pub fn sized(&self) -> impl Iterator<Item = DependencyId> {
        self.list
            .iter()
            .zip(0..)
            .filter(|(dependency, _)| dependency.size.is_some())
            .map(|(_, index)| DependencyId(index))
    }

    /// What holds a value, and how it is reached from there. `None` for a variable.
    pub fn parent(&self, dependency: DependencyId) -> Option<(DependencyId, &Step)> {
        match &self.list[dependency.index()].route {
            Route::Below(parent, step) => Some((*parent, step)),
            Route::Variable(_) => None,
        }
    }

    /// The way to it from its variable.
    pub fn path(&self, dependency: DependencyId) -> Vec<Step> {
        let links = std::iter::successors(self.parent(dependency), |(parent, _)| self.parent(*parent));
        let mut steps: Vec<Step> = links.map(|(_, step)| step.clone()).collect();
        steps.reverse();
        steps
    }
}

/// Asks the host, and records the answers.
pub(crate) struct Survey<'a> {
    shapes: &'a dyn Shapes,
    dependencies: Dependencies,
    found: Vec<Option<ShapeId>>,
    /// By parent and field name; an element has none.
    known: FxHashMap<(DependencyId, Option<&'a str>), DependencyId>,
}

impl<'a> Survey<'a> {
    pub fn new(environment: &Environment<'a>) -> Survey<'a> {
        let (mut list, mut found, mut variables) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &variable) in environment.variables.iter().enumerate() {
            let ty = found.iter().position(|&shape| shape == Some(variable.shape)).unwrap_or_else(|| {
                let kind = Some(environment.shapes.kind(variable.shape));
                list.push(Dependency { route: Route::Variable(index), kind, size: None, key_size: None });
                found.push(Some(variable.shape));
                found.len() - 1
            });
            variables.push((variable, DependencyId(ty as u32)));
        }
        let dependencies = Dependencies { list, variables, language: environment.language, is_complete: true };
        Survey { shapes: environment.shapes, dependencies, found, known: FxHashMap::default() }
    }

    /// The type of the variable that has this index in the environment.
    pub fn variable(&self, index: usize) -> Option<DependencyId> {
        self.dependencies.variables.get(index).map(|(_, ty)| *ty)
    }

    pub fn finish(self) -> Dependencies {
        self.dependencies
    }

    pub fn dependencies(&self) -> &Dependencies {
        &self.dependencies
    }

    pub fn shape(&self, dependency: DependencyId) -> Option<ShapeId> {
        self.found[dependency.index()]
    }

    pub fn kind(&self, dependency: DependencyId) -> Kind {
        self.dependencies.list[dependency.index()].kind.unwrap_or(Kind::Untyped)
    }

    pub fn static_type(&mut self, dependency: DependencyId) -> StaticType {
        self.dependencies.is_complete = false;
        self.shape(dependency).map_or(StaticType::Dyn, |shape| self.shapes.static_type(shape))
    }

    pub fn is_named(&self, object: DependencyId) -> bool {
        self.shape(object).is_some_and(|shape| self.shapes.is_named(shape))
    }

    /// Where an object's type was first met. Only a named type can be met twice.
    pub fn first_of_type(&mut self, object: DependencyId) -> DependencyId {
        if !self.is_named(object) {
            return object;
        }
        self.dependencies.is_complete = false;
        self.found
            .iter()
            .position(|&shape| shape == self.shape(object))
            .map_or(object, |first| DependencyId(first as u32))
    }

    pub fn field(&mut self, object: DependencyId, name: &'a str) -> Option<DependencyId> {
        (self.kind(object) == Kind::Object).then(|| self.child(object, Some(name)))?
    }

    pub fn element(&mut self, container: DependencyId) -> Option<DependencyId> {
        let kind = self.kind(container);
        (kind == Kind::Map || kind.is_list()).then(|| self.child(container, None))?
    }

    fn child(&mut self, parent: DependencyId, name: Option<&'a str>) -> Option<DependencyId> {
        let dependency = *self.known.entry((parent, name)).or_insert_with(|| {
            let step = name.map_or(Step::Element, |name| Step::Field(name.into()));
            let shape = self.found[parent.index()].and_then(|parent| follow(self.shapes, parent, &step));
            let kind = shape.map(|shape| self.shapes.kind(shape));
            self.found.push(shape);
            self.dependencies.list.push(Dependency {
                route: Route::Below(parent, step),
                kind,
                size: None,
                key_size: None,
            });
            DependencyId(self.found.len() as u32 - 1)
        });
        self.shape(dependency).map(|_| dependency)
    }

    pub fn max_size(&mut self, dependency: DependencyId) -> Option<u64> {
        let shape = self.shape(dependency)?;
        Some(*self.dependencies.list[dependency.index()].size.get_or_insert_with(|| self.shapes.max_size(shape)))
    }

    pub fn max_key_size(&mut self, map: DependencyId) -> Option<u64> {
        if self.kind(map) != Kind::Map {
            return None;
        }
        let shape = self.shape(map)?;
        Some(*self.dependencies.list[map.index()].key_size.get_or_insert_with(|| self.shapes.max_key_size(shape)))
    }
}
