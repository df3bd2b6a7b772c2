//! Compiling the expressions of a policy or a webhook.

use crdcheck_cel::{ErrorKind, StaticType};
use crdcheck_diagnostics::Reason;

use super::environment::{DIALECT, Declarations, Role};
use crate::vocabulary::{Field, grammar};
use crdcheck_checks::expression::{CompiledText, blaming_tag};

const MAX_CONDITIONS: usize = 64;

pub fn check_conditions(conditions: Field, declarations: &Declarations) {
    conditions.max_items(MAX_CONDITIONS);
    conditions.unique_by("name");
    for condition in conditions.items() {
        condition.get("name").required().matches(grammar::qualified_name);
        check_expression(condition.get("expression"), Role::Condition, declarations);
    }
}

/// Gives the type of the result, which is `dyn` after an error. `None` if there is no expression.
pub fn check_expression(expression: Field, role: Role, declarations: &Declarations) -> Option<StaticType> {
    let Some(node) = expression.node().filter(|node| node.as_str().is_some_and(|text| !text.trim().is_empty())) else {
        expression.missing("").edit(&|finding| blaming_tag(finding, expression.path().node()));
        return None;
    };
    let variables = declarations.variables(role);
    let environment = declarations.environment(&variables, expression.str());
    let compilation = crdcheck_cel::compile(expression.str(), role.result(), &environment);
    let text = CompiledText { node, environment, compilation: &compilation, dialect: &DIALECT };
    let errors = text.errors(&|error, code, message| {
        let reason = if error.kind == ErrorKind::Instantiation { Reason::Internal } else { Reason::Invalid };
        expression.path().finding(code, message).cause(expression.reported_path(), reason)
    });
    for finding in errors {
        expression.report(finding);
    }
    Some(compilation.result.map_or(StaticType::Dyn, |program| program.result_type))
}
