//! The language server as a state machine: messages in; messages and requests for files or schemas out.
//!
//! [`Server::receive`] only takes note, and [`Server::step`] does one slice of work, most urgent first. A host
//! delivers all waiting input between steps, so a text that is already edited is not checked, nor a cancelled request answered.
//!
//! `server` holds the state, and `dispatch` says which module handles each message.

mod actions;
mod capabilities;
mod catalogs;
mod client_files;
mod cluster;
mod commands;
mod comparing;
mod completion;
mod descriptions;
mod diagnostics;
mod dispatch;
mod documents;
mod folders;
mod generating;
mod incoming;
mod markdown;
mod navigation;
mod needs;
mod outbox;
mod positions;
mod progress;
mod protocol;
mod provisional;
mod queue;
mod rendering;
mod repeats;
mod responses;
mod schema_actions;
mod server;
mod settings;
mod status;
mod uri;
mod walking_client;
mod watchers;

pub use needs::{Access, Answer, Need, Ticket};
pub use server::Server;
