//! CEL as the Kubernetes API server runs it.

mod library;

pub use library::quantity::{Quantity, QuantityError};
