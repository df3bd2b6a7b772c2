//! Root causes: JSON Schema that generators write and a CRD cannot hold, each with its rewrite.

use crate::schema::Schema;
use crate::{Code, Finding, Options};

pub static CODES: &[&Code] = &[];

/// Folds the plain findings that one root cause explains into a single finding with a fix. `findings` holds
/// everything found in the CRD so far, the decoder's complaints included.
pub fn explain(_root: Schema, _options: Options, _findings: &mut Vec<Finding>) {}
