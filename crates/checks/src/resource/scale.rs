//! The fields that a CRD's scale subresource points at.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity};
use crdcheck_model::{Data, Path, Scale, Step, Value};

pub static INVALID_SCALE: Code = Code {
    name: "invalid-scale",
    severity: Severity::Error,
    summary: "A field that the scale subresource reads has an unusable value.",
    explanation: "Whatever their schema says, the fields at `specReplicasPath` and `statusReplicasPath` must be whole \
        numbers from 0 to 2147483647, and the one at `labelSelectorPath` a string. Each may be absent.",
    example: Example::None,
};

pub fn check(scale: &Scale, object: Value, path: &Path, findings: &mut Vec<Finding>) {
    let count = Wanted {
        demand: "a replica count from 0 to 2147483647",
        fits: |data| matches!(data, Data::Int(0..=0x7fff_ffff)),
    };
    let selector = Wanted { demand: "a label selector as a string", fits: |data| matches!(data, Data::Str(_)) };
    let targets = [
        (Some(&scale.spec_replicas), count),
        (Some(&scale.status_replicas), count),
        (scale.label_selector.as_ref(), selector),
    ];
    for (target, wanted) in targets {
        let Some(target) = target.filter(|target| !target.is_empty()) else { continue };
        let steps: Vec<&str> = target.strip_prefix('.').unwrap_or(target).split('.').collect();
        findings.extend(fault(object, &steps, wanted, path).map(|finding| finding.cause(target, Reason::Invalid)));
    }
}

#[derive(Clone, Copy)]
struct Wanted {
    demand: &'static str,
    fits: fn(Data) -> bool,
}

fn fault(value: Value, steps: &[&str], wanted: Wanted, path: &Path) -> Option<Finding> {
    let demand = match (steps, value.data) {
        ([], data) if (wanted.fits)(data) => return None,
        ([], _) => wanted.demand,
        (_, Data::Null) => return None,
        ([step, rest @ ..], Data::Object(_)) => {
            let child = value.get(step)?;
            return fault(child, rest, wanted, &path.child(Step::Field(step), child.node));
        }
        _ => "an object",
    };
    let message =
        format!("{} must be {demand}, for the scale subresource; found {}", path.label(), value.describe(path.tree));
    Some(path.finding(&INVALID_SCALE, message))
}
