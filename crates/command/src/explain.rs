//! `crdcheck explain`.

use crdcheck_core::{Code, wording};

use crate::status::Attempt;

/// A code's entry, or the list of all codes.
pub fn text(name: Option<&str>) -> Attempt<String> {
    let Some(name) = name else {
        let width = Code::all().map(|code| code.name.len()).max().unwrap_or_default();
        return Ok(Code::all().map(|code| format!("{:width$}  {}\n", code.name, code.summary)).collect());
    };
    Code::named(name).map(|code| format!("# {name}\n\n{}", code.markdown())).ok_or_else(|| {
        let hint = match wording::nearest(name, Code::all().map(|code| code.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`crdcheck explain` lists them".to_owned(),
        };
        format!("{} is not a diagnostic code; {hint}", wording::code(name))
    })
}
