//! The declared types of the variables, which the host supplies and the compiler reads in place.

use crate::static_type::StaticType;

/// Lists and maps directly inside each other.
const MAX_CONTAINERS: usize = 1000;

/// The host's handle for one declared type. `u32::MAX` is reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId(pub u32);

/// How a declared value appears in CEL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Double,
    String,
    /// A string of base64.
    Bytes,
    /// A string such as `1h30m` or `2 days`.
    Duration,
    /// A string such as `2024-02-29`, read as a timestamp.
    Date,
    /// An RFC 3339 string, read as a timestamp.
    DateTime,
    /// `dyn` to the type checker.
    IntOrString,
    List,
    /// A list of distinct items whose order does not count.
    Set,
    /// A list of objects, told apart by [`Shapes::list_keys`], whose order does not count.
    KeyedList,
    Map,
    Object,
    /// Any JSON. Rules cannot name it, but it counts when the object around it is compared.
    Untyped,
    /// It has a [`Shapes::static_type`]. It can be compiled against, but not evaluated.
    Static,
}

impl Kind {
    pub fn is_list(self) -> bool {
        matches!(self, Kind::List | Kind::Set | Kind::KeyedList)
    }
}

/// The declared types that an expression can reach from `self`.
pub trait Shapes {
    fn kind(&self, shape: ShapeId) -> Kind;

    /// A field of an object, by its name in the data.
    fn field(&self, object: ShapeId, name: &str) -> Option<ShapeId>;

    /// The names of an object's fields in the data.
    fn field_names(&self, object: ShapeId) -> Vec<&str>;

    /// The items of a list or the values of a map.
    fn element(&self, container: ShapeId) -> Option<ShapeId>;

    fn is_nullable(&self, shape: ShapeId) -> bool;

    fn list_keys(&self, list: ShapeId) -> &[Box<str>];

    /// The size that the cost estimate assumes: bytes of a string, items of a list, entries of a map.
    fn max_size(&self, shape: ShapeId) -> u64;

    /// The same for the keys of a map.
    fn max_key_size(&self, map: ShapeId) -> u64;

    /// For [`Kind::Static`].
    fn static_type(&self, _: ShapeId) -> StaticType {
        StaticType::Dyn
    }

    /// An object type that the server declares in Go: the same type wherever it occurs, with no escapes in its fields.
    fn is_named(&self, _: ShapeId) -> bool {
        false
    }

    /// Whether rules can name a value of this shape: not if it is untyped, or a list or map of such.
    fn is_visible(&self, mut shape: ShapeId) -> bool {
        // References can make a list its own item.
        for _ in 0..MAX_CONTAINERS {
            match self.kind(shape) {
                Kind::Untyped => return false,
                Kind::List | Kind::Set | Kind::KeyedList | Kind::Map => match self.element(shape) {
                    Some(element) => shape = element,
                    None => return false,
                },
                _ => return true,
            }
        }
        false
    }
}

/// Every shape is an integer: enough for an expression that reads no data.
pub(crate) struct NoShapes;

impl Shapes for NoShapes {
    fn kind(&self, _: ShapeId) -> Kind {
        Kind::Int
    }

    fn field(&self, _: ShapeId, _: &str) -> Option<ShapeId> {
        None
    }

    fn field_names(&self, _: ShapeId) -> Vec<&str> {
        Vec::new()
    }

    fn element(&self, _: ShapeId) -> Option<ShapeId> {
        None
    }

    fn is_nullable(&self, _: ShapeId) -> bool {
        false
    }

    fn list_keys(&self, _: ShapeId) -> &[Box<str>] {
        &[]
    }

    fn max_size(&self, _: ShapeId) -> u64 {
        0
    }

    fn max_key_size(&self, _: ShapeId) -> u64 {
        0
    }
}
