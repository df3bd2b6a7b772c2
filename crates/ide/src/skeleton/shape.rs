//! A value to start from, with the places that its user will fill in.

use crdcheck_yaml::Fragment;

#[derive(Clone)]
pub enum Skeleton {
    Fields(Vec<Field>),
    List(Vec<Skeleton>),
    /// A value that is one place.
    Sample(Fragment<'static>),
    /// A string with any number of places, each in angle brackets. Equal places are filled together.
    Pattern(String),
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// The name is for the user to choose, and is a place in angle brackets.
    pub is_named_freely: bool,
    pub value: Skeleton,
}

impl Field {
    pub fn new(name: &str, value: Skeleton) -> Field {
        Field { name: name.to_owned(), is_named_freely: false, value }
    }
}

impl Skeleton {
    /// Every scalar, and everything empty, becomes a place.
    pub fn of(value: Fragment<'static>) -> Skeleton {
        match value {
            Fragment::Map(entries) if !entries.is_empty() => {
                Skeleton::Fields(entries.into_iter().map(|(name, value)| Field::new(&name, Self::of(value))).collect())
            }
            Fragment::List(items) if !items.is_empty() => Skeleton::List(items.into_iter().map(Self::of).collect()),
            _ => Skeleton::Sample(value),
        }
    }

    pub fn into_fields(self) -> Vec<Field> {
        if let Skeleton::Fields(fields) = self { fields } else { Vec::new() }
    }

    /// With each place left as it is.
    pub fn into_value(self) -> Fragment<'static> {
        let entry = |field: Field| {
            (if field.is_named_freely { unmarked(&field.name) } else { field.name }, field.value.into_value())
        };
        match self {
            Skeleton::Fields(fields) => Fragment::Map(fields.into_iter().map(entry).collect()),
            Skeleton::List(items) => Fragment::List(items.into_iter().map(Skeleton::into_value).collect()),
            Skeleton::Sample(value) => value,
            Skeleton::Pattern(pattern) => Fragment::Str(unmarked(&pattern)),
        }
    }
}

pub fn unmarked(pattern: &str) -> String {
    pattern.replace(['<', '>'], "")
}
