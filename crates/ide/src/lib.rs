//! Editor features, on byte offsets. They know nothing of LSP, and every string that they give is plain text.

mod actions;
mod card;
mod completion;
mod conversion;
mod costs;
mod definition;
mod difference;
mod example;
mod focus;
mod glossary;
mod governing;
mod guesses;
mod hover;
mod model;
mod oldest_version;
mod outline;
mod schema_tree;
mod skeleton;
mod target;

pub use actions::{Action, ActionKind, EXAMPLE_TITLE, actions, finding_actions, fix_all, line_end, offers_example};
pub use card::{Card, Fact};
pub use completion::{Completion, CompletionKind, Completions, complete};
pub use conversion::{CONVERT_TITLE, converted_crd};
pub use costs::{RuleCost, rule_costs};
pub use definition::{Link, definition};
pub use example::example_resource;
pub use governing::{Governing, KindInFile, SchemaOrigin, governing, governing_place, kinds_in_file};
pub use hover::{Hover, hover};
pub use oldest_version::{OldestVersion, oldest_versions};
pub use outline::{Symbol, SymbolKind, outline};
pub use schema_tree::{SchemaField, SchemaRoot, schema_fields, schema_roots};
