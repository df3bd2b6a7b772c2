mod cases;
mod files;
mod fixes;
mod invariants;
mod properties;
mod schemas;
mod support;
mod updates;
