//! The pod spec, for a Pod and for every kind that has a template of one.

mod annotations;
mod container;
mod environment;
mod mounts;
mod network;
mod object;
mod platform;
mod ports;
mod probes;
mod resources;
mod restarts;
mod scheduling;
mod security;
mod spec;
mod view;
mod volumes;

pub use object::{check_pod, check_pod_template};
pub use resources::check_overhead;
pub use scheduling::check_toleration;
pub use spec::{check_template, check_template_with_claims};
