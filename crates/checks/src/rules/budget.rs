//! The server's limits on estimated cost.

/// The most that the server's estimate may be for one rule, over all the values that it runs on.
pub const RULE_COST_LIMIT: u64 = 10_000_000;

/// The same for all the rules of one version.
pub const SCHEMA_COST_LIMIT: u64 = 100_000_000;
