//! The files on one side of a comparison, found as `check` finds them.

use std::sync::Arc;

use crdcheck_core::{Manifest, Workspace};

use crate::arguments::Check;
use crate::console::Console;
use crate::inputs;
use crate::parallel::Pool;
use crate::setup::{self, Names};
use crate::status::Attempt;

pub struct Side {
    pub workspace: Workspace,
    pub names: Names,
    pub files: Vec<Arc<Manifest>>,
}

impl Side {
    pub fn read(pool: Pool, console: &Console, arguments: &Check) -> Attempt<Side> {
        let (mut workspace, run, inputs) = setup::prepare(pool, console, arguments)?;
        let files = inputs::load(pool, console, &mut workspace, inputs)?;
        let files =
            pool.map(files, |mut file| file.parse(pool.host, &workspace)).into_iter().collect::<Attempt<_>>()?;
        Ok(Side { workspace, names: run.names, files })
    }
}

/// Says so if a file that holds `marker` has a syntax error.
pub fn report_unreadable(console: &Console, names: &Names, file: &Manifest, marker: &str) {
    let Some(error) = file.source.first_error() else { return };
    if !file.source.text().contains(marker) {
        return;
    }
    let name = names.shown(file.name());
    if file.has_template_braces() {
        console.note(&format!("{name} is a template, so what it holds is not compared; render it first"));
    } else {
        console.problem(&format!("cannot read {name}: {error}"));
    }
}
