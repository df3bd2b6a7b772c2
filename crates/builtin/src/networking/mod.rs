//! Services and their endpoints, Ingresses and network policies.

mod cluster_ips;
pub mod endpoints;
pub mod ingress;
pub mod policy;
pub mod service;
