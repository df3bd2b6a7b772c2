//! Reading the files of a run. Only those that bear on others stay in the workspace, which keeps memory modest.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crdcheck_core::{Manifest, Workspace};
use crdcheck_project::{Encoding, FilePath, READ_LIMIT, read_text};

use crate::console::Console;
use crate::host::Host;
use crate::parallel::Pool;
use crate::status::Attempt;

/// Past this much text waiting for its check, files are read a second time.
const MAX_WAITING_BYTES: usize = 32 << 20;

pub struct Input {
    pub path: FilePath,
    pub is_stdin: bool,
    pub is_rereadable: bool,
}

pub struct File {
    pub input: Input,
    pub encoding: Encoding,
    pub content: Content,
}

pub enum Content {
    /// It is in the workspace.
    Shared,
    Text(String),
    OnDisk,
}

/// Reads the inputs, and hands the workspace those that others may depend on. Unreadable ones are reported.
pub fn load(pool: Pool, console: &Console, workspace: &mut Workspace, inputs: Vec<Input>) -> Attempt<Vec<File>> {
    let (waiting, total) = (AtomicUsize::new(0), inputs.len());
    let read = |input: Input| {
        let (text, encoding) = input.read(pool.host)?;
        let (content, manifest) = if Workspace::may_inform_others(&input.path.name, &text) {
            (Content::Shared, Some(Manifest::parse(&input.path.name, text)))
        } else if waiting.fetch_add(text.len(), Ordering::Relaxed) > MAX_WAITING_BYTES && input.is_rereadable {
            (Content::OnDisk, None)
        } else {
            (Content::Text(text), None)
        };
        Ok((File { input, encoding, content }, manifest))
    };
    let mut files = Vec::with_capacity(total);
    pool.each(inputs, read, |read: Attempt<_>| {
        match read {
            Ok((file, manifest)) => {
                files.push(file);
                manifest.into_iter().for_each(|manifest| workspace.insert(manifest));
            }
            Err(problem) => console.problem(&problem),
        }
        console.progress("Reading", files.len(), total);
        Ok(())
    })?;
    Ok(files)
}

/// Asks something of each file. They are parsed again for this, which costs less than keeping them.
pub fn map<'f, R: Send>(
    pool: Pool,
    workspace: &Workspace,
    files: impl IntoIterator<Item = &'f File>,
    ask: impl Fn(&Manifest) -> R + Sync,
) -> Vec<R> {
    let ask_of = |file: &File| {
        let name = &file.input.path.name;
        let manifest = match &file.content {
            Content::Shared => workspace.file(name)?.clone(),
            Content::Text(text) => Arc::new(Manifest::parse(name, text.clone())),
            Content::OnDisk => Arc::new(Manifest::parse(name, file.input.read(pool.host).ok()?.0)),
        };
        Some(ask(&manifest))
    };
    pool.map(files.into_iter().collect(), ask_of).into_iter().flatten().collect()
}

impl Input {
    /// A regular file that the user did not name.
    pub fn named(current_folder: &str, name: &str) -> Input {
        Input { path: FilePath::named(Some(current_folder), name), is_stdin: false, is_rereadable: true }
    }

    fn read(&self, host: &dyn Host) -> Attempt<(String, Encoding)> {
        let bytes = if self.is_stdin { host.read_stdin(READ_LIMIT) } else { host.read(&self.path.shown, READ_LIMIT) };
        read_text(&self.path, bytes)
    }
}

impl File {
    /// Whether it may refer to a catalog or to another file, told without parsing it.
    pub fn may_have_needs(&self, workspace: &Workspace) -> bool {
        match &self.content {
            Content::Text(text) => workspace.may_have_needs(&self.input.path.name, text),
            Content::Shared | Content::OnDisk => true,
        }
    }

    /// Gives up the file's text.
    pub fn parse(&mut self, host: &dyn Host, workspace: &Workspace) -> Attempt<Arc<Manifest>> {
        let name = &self.input.path.name;
        let text = match (std::mem::replace(&mut self.content, Content::OnDisk), workspace.file(name)) {
            (Content::Shared, Some(manifest)) => return Ok(manifest.clone()),
            (Content::Text(text), _) => text,
            _ => {
                let (text, encoding) = self.input.read(host)?;
                self.encoding = encoding;
                text
            }
        };
        Ok(Arc::new(Manifest::parse(name, text)))
    }
}
