//! The names of objects that become the host names of pods.

use super::vocabulary::Field;
use super::vocabulary::codes::DOUBTFUL_VALUE;
use super::vocabulary::grammar::{dns_label, dns_subdomain};

pub fn warn_unless_host_name(object: Field) {
    let name = object.get("metadata").get("name");
    if !object.is_update() && dns_label(name.str()).is_some() && dns_subdomain(name.str()).is_none() {
        name.warn(&DOUBTFUL_VALUE, "goes into pods' host names, so it should have no dot and at most 63 characters");
    }
}
