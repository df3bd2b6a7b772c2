//! Ingress and IngressClass.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use crate::addresses::parse_ip;
use crate::vocabulary::Field;
use crate::vocabulary::codes::DEPRECATED_FIELD;
use crate::vocabulary::grammar::{
    absolute_path, dns_1035_label, dns_label, dns_subdomain, domain_prefixed_path, path_segment, port_name, unless,
};

const CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

pub fn check(ingress: Field) {
    let spec = ingress.get("spec");
    let (rules, default_backend) = (spec.get("rules"), spec.get("defaultBackend"));
    if rules.is_empty() && !default_backend.is_set() {
        spec.needs_one_of(&["rules", "defaultBackend"]).reason(Reason::Invalid);
    }
    check_backend(default_backend.if_set());
    for rule in rules.items() {
        let name = rule.get("host").unless_empty();
        name.matches(|name| unless(parse_ip(name).is_none(), "must be a name, not an IP address").or(host(name)));
        rule.get("http").if_set().get("paths").required().items().for_each(check_path);
    }
    for certificate in spec.get("tls").items() {
        certificate.get("hosts").each_matches(host);
        certificate.get("secretName").unless_empty().ratcheted().matches(dns_subdomain);
    }

    let class = spec.get("ingressClassName").if_set();
    class.matches(dns_subdomain);
    let annotation =
        ingress.get("metadata").get("annotations").key(CLASS_ANNOTATION).if_set().when(!ingress.is_update());
    if !class.is_set() {
        annotation.jointly().warn(&DEPRECATED_FIELD, "is deprecated; use `spec.ingressClassName`").on_key();
    } else if annotation.str() != class.str() {
        let annotation = annotation.reported_at(ingress.get("annotations").get(CLASS_ANNOTATION));
        annotation.conflicts("must be the same as `ingressClassName`").related(class, "the class").removable();
    }
}

fn host(name: &str) -> Option<&'static str> {
    let domain = name.strip_prefix("*.").unwrap_or(name);
    unless(!domain.contains('*'), "may have `*` only as its first label, as in `*.example.com`")
        .or(dns_subdomain(domain))
}

fn check_path(route: Field) {
    let (kind, path) = (route.get("pathType"), route.get("path"));
    if kind.is_set() {
        kind.one_of(&["Prefix", "Exact", "ImplementationSpecific"]);
    } else {
        kind.missing("").help("set it to `Prefix`, `Exact` or `ImplementationSpecific`").offer("Prefix");
    }
    match kind.str() {
        "Prefix" | "Exact" => path.matches(plain_path),
        _ => path.unless_empty().matches(absolute_path),
    };
    check_backend(route.get("backend"));
}

fn plain_path(path: &str) -> Option<&'static str> {
    let is_odd = ["//", "/./", "/../", "%2f", "%2F"].iter().any(|part| path.contains(part));
    let is_plain = !is_odd && !path.ends_with("/..") && !path.ends_with("/.");
    absolute_path(path).or(unless(is_plain, "must not hold `//`, `%2F`, or `.` or `..` as a segment"))
}

fn check_backend(backend: Field) {
    if backend.holds_just_one_of(&["service", "resource"]).is_fault() {
        return;
    }
    check_reference(backend.get("resource").if_set());
    let service = backend.get("service").if_set();
    let grammar = if backend.has(changes::RELAXED_SERVICE_NAMES) { dns_label } else { dns_1035_label };
    service.get("name").required().ratcheted().matches(grammar);
    let port = service.get("port");
    let (name, number) = (port.get("name").unless_empty(), port.get("number").unless_empty());
    if name.is_set() && number.is_set() {
        number.reported_at(backend).excluded_by(name).reason(Reason::Invalid);
    } else if name.is_set() || number.is_set() {
        name.matches(port_name);
        number.port_number();
    } else {
        port.reported_at(backend).needs_one_of(&["number", "name"]);
    }
}

fn check_reference(reference: Field) {
    reference.get("apiGroup").if_set().matches(dns_subdomain);
    reference.get("kind").required().matches(path_segment);
    reference.get("name").required().matches(path_segment);
}

pub fn check_class(class: Field) {
    let controller = class.get("spec").get("controller");
    controller.required().matches(domain_prefixed_path);
    controller.max_bytes(250);
    controller.immutable();

    let parameters = class.get("spec").get("parameters").if_set();
    check_reference(parameters);
    let (scope, namespace) = (parameters.get("scope"), parameters.get("namespace"));
    scope.if_set().one_of(&["Cluster", "Namespace"]);
    if scope.str() == "Namespace" {
        namespace.must_be_set().matches(dns_label);
    } else {
        namespace.forbidden("unless `scope` is `Namespace`");
    }
}
