//! The ranges that a number's `format` sets on a newer server.

use crdcheck_model::{Data, Schema, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberFormat {
    Int32,
    /// That of any integer that is no `int32`.
    Int64,
    Float,
    Double,
}

impl NumberFormat {
    /// The schema's format, if the number does not fit it.
    #[inline]
    pub fn exceeded_by(schema: Schema, number: f64) -> Option<NumberFormat> {
        let (narrow, wide) = match schema.ty {
            Type::Integer => (NumberFormat::Int32, NumberFormat::Int64),
            Type::Number => (NumberFormat::Float, NumberFormat::Double),
            _ => return None,
        };
        if narrow.holds(number) {
            return None;
        }
        if schema.keyword("format").and_then(|format| format.as_str()) == Some(narrow.name()) {
            return Some(narrow);
        }
        (!wide.holds(number)).then_some(wide)
    }

    /// The same for a value, which unlike a bound is not rounded to a double.
    #[inline]
    pub fn exceeded_by_value(schema: Schema, data: Data) -> Option<NumberFormat> {
        match data {
            Data::Int(number) => {
                NumberFormat::exceeded_by(schema, number as f64).filter(|&it| it != NumberFormat::Int64)
            }
            Data::Float(number) => NumberFormat::exceeded_by(schema, number),
            _ => None,
        }
    }

    /// The keywords that must fit the format too, with their values.
    pub fn bounds(schema: Schema) -> impl Iterator<Item = (&'static str, f64)> {
        let bounds = [("minimum", schema.minimum), ("maximum", schema.maximum), ("multipleOf", schema.multiple_of)];
        bounds.into_iter().filter_map(|(keyword, bound)| Some((keyword, bound?)))
    }

    pub fn holds(self, number: f64) -> bool {
        match self {
            NumberFormat::Int32 => f64::from(number as i32) == number,
            // The server reads the shortest digits that stand for the double, and those of -2⁶³ lie below it.
            NumberFormat::Int64 => number.fract() == 0.0 && number.abs() < i64::MAX as f64,
            NumberFormat::Float => (number as f32).is_finite(),
            NumberFormat::Double => true,
        }
    }

    pub fn name(self) -> &'static str {
        ["int32", "int64", "float", "double"][self as usize]
    }

    pub fn wider(self) -> Option<NumberFormat> {
        match self {
            NumberFormat::Int32 => Some(NumberFormat::Int64),
            NumberFormat::Float => Some(NumberFormat::Double),
            NumberFormat::Int64 | NumberFormat::Double => None,
        }
    }
}
