//! A project that follows an editor: its folders, its open documents and the changes on disk.

mod changes;
mod outputs;
mod outside;
mod references;
mod rendering;
mod state;
mod work;

pub use changes::FileChange;
pub use outputs::Output;
pub use outside::OutsidePath;
pub use state::{Lane, LiveProject};
