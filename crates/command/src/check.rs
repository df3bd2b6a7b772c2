//! `crdcheck check`.

use std::sync::Arc;

use crdcheck_core::{Finding, Manifest, Workspace};
use crdcheck_project::{finish_findings, log_schemas};

use crate::arguments::{Check, Format};
use crate::cluster::Kubectl;
use crate::console::Console;
use crate::fixing::{Fixer, Repair};
use crate::host::{Host, Stream};
use crate::inputs::{self, Content, File};
use crate::parallel::Pool;
use crate::report::{Renderer, Report, Section};
use crate::setup;
use crate::status::{Attempt, ERRORS, NO_ERRORS};

/// Threads share the objects of a file that is longer than this, when there are too few files to go round.
const LONG_FILE: usize = 64 << 10;
const SHARES_PER_THREAD: usize = 8;

pub fn run(host: &dyn Host, console: &Console, arguments: &Check) -> Attempt<u8> {
    if arguments.diff && arguments.format != Format::Text {
        return Err("--diff prints a patch, so it cannot be used with --format".to_owned());
    } else if arguments.access.context.is_some() && !arguments.cluster {
        return Err("--context says which cluster to ask, so it needs --cluster".to_owned());
    }
    let pool = Pool { host, threads: arguments.threads.map_or_else(|| host.cores(), usize::from) };
    let (mut workspace, names, inputs) = setup::prepare(pool, console, arguments)?;
    let files = inputs::load(pool, console, &mut workspace, inputs)?;
    if arguments.cluster {
        let kinds = inputs::kinds(pool, &workspace, &files);
        Kubectl::new(host, &arguments.access).resolve(console, &mut workspace, &kinds)?;
    }
    let fixer = arguments.fixes().map(|safety| Fixer { host, safety, is_preview: arguments.diff });
    let jobs = fix_shared(pool, fixer, &mut workspace, files);

    // Fixed input goes to standard output, which then has no room for the report.
    let is_filter = arguments.fix && !arguments.diff && jobs.iter().any(|job| job.file.input.is_stdin);
    let stream = if is_filter || arguments.diff { Stream::Stderr } else { Stream::Stdout };
    let renderer = Renderer { arguments, names: &names, has_color: console.has_color(stream, arguments.color) };
    let mut report = Report::begin(console, stream, renderer)?;
    let (total, mut done) = (jobs.len(), 0);
    let is_short_of_files = total < pool.threads * SHARES_PER_THREAD || jobs.iter().any(Job::is_huge);
    let within_file = Pool { threads: if is_short_of_files { pool.threads } else { 1 }, ..pool };
    let checker = Checker { pool: within_file, workspace: &workspace, fixer, renderer };
    pool.each(
        jobs,
        |job| checker.check(job),
        |checked| {
            match checked {
                Ok((section, repair)) => report.add(section, repair)?,
                Err(problem) => console.problem(&problem),
            }
            done += 1;
            console.progress("Checking", done, total);
            Ok(())
        },
    )?;
    let has_errors = report.end()?;
    // The process is about to end, and freeing a large workspace is felt.
    std::mem::forget(workspace);
    Ok(if has_errors { ERRORS } else { NO_ERRORS })
}

struct Job {
    file: File,
    /// Set if the file has been fixed already.
    repair: Option<Repair>,
}

impl Job {
    /// It could keep one thread busy long after the others have finished.
    fn is_huge(&self) -> bool {
        matches!(&self.file.content, Content::Text(text) if text.len() > 16 * LONG_FILE)
    }
}

/// Fixes the files that hold CRDs first, so that resources meet their CRD as it will be.
fn fix_shared(pool: Pool, fixer: Option<Fixer>, workspace: &mut Workspace, files: Vec<File>) -> Vec<Job> {
    let Some(fixer) = fixer else { return files.into_iter().map(|file| Job { file, repair: None }).collect() };
    let fixed = pool.map(files, |file| {
        let (Content::Shared, Some(manifest)) = (&file.content, workspace.file(&file.input.path.name)) else {
            return (file, None);
        };
        let found = workspace.check_objects(manifest, 0..manifest.objects().len());
        let fixed = fixer.fix(workspace, &file, manifest, &finish_findings(workspace, manifest, file.encoding, found));
        (file, Some(fixed))
    });
    let jobs = fixed.into_iter().map(|(file, fixed)| {
        let (repair, manifest) = fixed.unzip();
        manifest.flatten().into_iter().for_each(|manifest| workspace.insert(manifest));
        Job { file, repair }
    });
    jobs.collect()
}

struct Checker<'a> {
    pool: Pool<'a>,
    workspace: &'a Workspace,
    fixer: Option<Fixer<'a>>,
    renderer: Renderer<'a>,
}

impl Checker<'_> {
    fn check(&self, Job { mut file, mut repair }: Job) -> Attempt<(Section, Repair)> {
        let mut manifest = file.parse(self.pool.host, self.workspace)?;
        log_schemas(self.workspace, &manifest, &|name| self.renderer.names.shown(name).to_owned());
        let mut findings = self.findings(&file, &manifest);
        if repair.is_none()
            && let Some(fixer) = self.fixer
        {
            let (done, fixed) = fixer.fix(self.workspace, &file, &manifest, &findings);
            repair = Some(done);
            if let Some(fixed) = fixed {
                manifest = Arc::new(fixed);
                findings = self.findings(&file, &manifest);
            }
        }
        Ok((self.renderer.section(&manifest.source, findings), repair.unwrap_or_default()))
    }

    fn findings(&self, file: &File, manifest: &Manifest) -> Vec<Finding> {
        if file.input.is_stdin && self.workspace.is_excluded(manifest.name()) {
            return Vec::new();
        }
        let (text, count) = (manifest.source.text(), manifest.objects().len());
        let found = if self.pool.threads > 1 && text.len() > LONG_FILE && count > 1 {
            let share = count.div_ceil(self.pool.threads * SHARES_PER_THREAD);
            let shares = (0..count).step_by(share).map(|start| start..count.min(start + share)).collect();
            self.pool
                .map(shares, |objects| self.workspace.check_objects(manifest, objects))
                .into_iter()
                .flatten()
                .collect()
        } else {
            self.workspace.check_objects(manifest, 0..count)
        };
        finish_findings(self.workspace, manifest, file.encoding, found)
    }
}
