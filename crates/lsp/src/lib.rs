//! The language server as a state machine: messages in; messages and requests for files or schemas out.
//!
//! [`Server::receive`] only takes note, and [`Server::step`] does one slice of work, most urgent first. A host
//! delivers all waiting input between steps, so work that an edit or a cancellation has made stale is never done.
//!
//! `server` holds the state, and `dispatch` says which module handles each message.

mod actions;
mod capabilities;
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
mod incoming;
mod markdown;
mod navigation;
mod needs;
mod outbox;
mod positions;
mod progress;
mod protocol;
mod responses;
mod server;
mod settings;
mod uri;
mod walking_client;

pub use needs::{Access, Answer, Need, Ticket};
pub use server::Server;
