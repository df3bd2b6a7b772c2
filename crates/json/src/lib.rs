//! A way to lend JSON data without copying it, so that the data and the CEL evaluator need not know each other.

/// JSON data.
pub trait Json {
    fn view(&self) -> View<'_>;

    /// An item of a list, with an empty name, or an entry of an object. `index` is below the length.
    fn child(&self, index: usize) -> (&str, &dyn Json);

    /// An entry of an object.
    fn field(&self, name: &str) -> Option<&dyn Json>;
}

/// JSON data whose parts have its own type, so that they can be read without dynamic calls.
pub trait UniformJson: Json + Sized {
    /// Empty unless this is a list.
    fn list(&self) -> &[Self];

    /// An entry of an object.
    fn entry(&self, name: &str) -> Option<&Self>;
}

/// The top level of a JSON value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    /// With its length.
    List(usize),
    /// With its number of entries.
    Object(usize),
    /// Not JSON. It arises when a CEL rule appends, say, a duration to a list from the data.
    Foreign,
}

/// A scalar is its own data.
impl Json for View<'_> {
    fn view(&self) -> View<'_> {
        *self
    }

    fn child(&self, _: usize) -> (&str, &dyn Json) {
        ("", &View::Null)
    }

    fn field(&self, _: &str) -> Option<&dyn Json> {
        None
    }
}
