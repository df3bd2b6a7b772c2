//! A project that follows an editor: its folders, its open documents and the changes on disk.

mod changes;
mod references;
mod state;
mod work;

pub use changes::FileChange;
pub use state::{Lane, LiveProject};
