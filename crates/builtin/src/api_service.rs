//! APIService.

use crdcheck_diagnostics::{Reason, wording};

use super::vocabulary::Field;
use super::vocabulary::grammar::{dns_1035_label, dns_subdomain};
use crdcheck_checks::metadata::INVALID_NAME;

pub fn check(object: Field) {
    let spec = object.get("spec");
    let (group, version) = (spec.get("group"), spec.get("version"));
    let (name, wanted) = (object.get("metadata").get("name"), format!("{}.{}", version.str(), group.str()));
    if name.str() != wanted {
        let problem = format!("must be the version and the group, {}", wording::code(&wanted));
        name.unless_empty().jointly().refuse(&INVALID_NAME, Reason::Invalid, &problem).offer(&wanted);
    }
    group.when(version.str() != "v1").required();
    group.unless_empty().matches(dns_subdomain);
    version.matches(dns_1035_label);
    spec.get("groupPriorityMinimum").between(1, 20_000);
    spec.get("versionPriority").between(1, 1000);

    let service = spec.get("service").if_set();
    service.requires(&["namespace", "name"]);
    service.get("port").if_set().port_number();
    let (bundle, insecure) = (spec.get("caBundle").unless_empty(), spec.get("insecureSkipTLSVerify").unless_empty());
    if !service.is_set() {
        bundle.forbidden("without a `service`").reason(Reason::Invalid);
        insecure.forbidden("without a `service`").reason(Reason::Invalid);
    } else if bundle.is_set() {
        insecure.excluded_by(bundle).reason(Reason::Invalid);
    }
}
