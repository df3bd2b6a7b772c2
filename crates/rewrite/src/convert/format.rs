//! JSON Schema's formats. The server reads some of the names differently, and does not know others.

/// How a CRD checks a format.
pub enum Check {
    /// The server's format of the same name.
    Same,
    Pattern(&'static str),
    /// JSON Schema defines it, and a CRD cannot check it.
    Lost,
    /// No validator checks it.
    None,
}

pub fn check(format: &str) -> Check {
    match format {
        "uri" | "iri" | "url" => Check::Pattern(r"^[A-Za-z][A-Za-z0-9+.-]*:\S*$"),
        "uri-reference" | "iri-reference" => Check::Pattern(r"^\S*$"),
        "hostname" => Check::Pattern(
            r"^[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?(\.[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?)*\.?$",
        ),
        "duration" => Check::Pattern(r"^-?P([0-9.,]+[YMWD])*([0-9.,]+[YMWD]|T([0-9.,]+[HMS])+)$"),
        "time" => Check::Pattern(
            r"^([01][0-9]|2[0-3]):[0-5][0-9]:([0-5][0-9]|60)(\.[0-9]+)?([Zz]|[+-][0-9]{2}(:?[0-9]{2})?)?$",
        ),
        "json-pointer" => Check::Pattern("^(/([^~/]|~[01])*)*$"),
        "byte" => Check::Pattern("^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"),
        "idn-email" | "idn-hostname" | "regex" | "uri-template" | "relative-json-pointer" => Check::Lost,
        "date" | "date-time" | "email" | "ipv4" | "ipv6" | "uuid" | "uuid3" | "uuid4" | "uuid5" | "cidr" | "mac"
        | "password" => Check::Same,
        _ => Check::None,
    }
}
