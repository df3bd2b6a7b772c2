//! `crdcheck check`.

use std::collections::BTreeSet;
use std::sync::Arc;

use crdcheck_core::cluster::Cluster;
use crdcheck_core::{Finding, Manifest, Needs, Summary, TEMPLATE, Workspace};
use crdcheck_project::render::Traced;
use crdcheck_project::{Encoding, finish_findings, log_schemas};

use crate::arguments::{Check, Format};
use crate::baseline::Baseline;
use crate::cluster::Kubectl;
use crate::console::Console;
use crate::fixing::{Fixer, Repair};
use crate::host::{Host, Stream};
use crate::inputs::{self, Content, File, Input};
use crate::parallel::Pool;
use crate::report::{Renderer, Reporter, Section};
use crate::status::{Attempt, ERRORS, NO_ERRORS};
use crate::{piped, references, rendering, setup, surroundings, unmatched};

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
    let (mut workspace, mut run, inputs) = setup::prepare(pool, console, arguments)?;
    let baseline = Baseline::open(host, &run.names.current_folder, arguments)?;
    let mut files = inputs::load(pool, console, &mut workspace, inputs)?;
    let others = setup::resources_of_other_extensions(pool, &run, &workspace, &files);
    files.extend(inputs::load(pool, console, &mut workspace, others)?);
    surroundings::add(pool, arguments, &run, &mut workspace, &files);
    unmatched::report(pool, console, arguments, &workspace, &files);
    let mut renderings = Vec::new();
    let kubectl = Kubectl::new(host, &arguments.access);
    workspace.set_cluster(arguments.cluster.then(Cluster::with_version));
    if arguments.render {
        // Helm is told the cluster's version.
        kubectl.resolve(console, &mut workspace, &BTreeSet::new())?;
        renderings = rendering::render_all(pool, console, arguments, &run.names, &mut workspace, &files)?;
    }
    let outputs: Vec<&Manifest> = renderings.iter().map(|rendering| &rendering.output).collect();
    if arguments.cluster {
        let kinds = kinds_to_check(pool, &workspace, &files, &outputs);
        kubectl.resolve(console, &mut workspace, &kinds)?;
        workspace.cluster_notices().iter().for_each(|notice| console.note(notice));
    }
    let needs = needs_of(pool, &workspace, &files, &outputs);
    references::resolve(pool, console, arguments, &mut run.names, &mut workspace, &needs);
    let traced = rendering::check_all(pool, &workspace, renderings);
    add_files_with_findings(&traced, &run.names.current_folder, &mut files);

    let fixer = arguments.fixes().map(|safety| Fixer { host, safety, is_preview: arguments.diff });
    let jobs = fix_shared(pool, fixer, &mut workspace, files);

    // Fixed input goes to standard output, which then has no room for the report.
    let is_filter = arguments.fix && !arguments.diff && jobs.iter().any(|job| job.file.input.is_stdin);
    let stream = if is_filter || arguments.diff { Stream::Stderr } else { Stream::Stdout };
    let renderer = Renderer { arguments, names: &run.names, has_color: console.has_color(stream, arguments.color) };
    let mut report = Reporter::begin(console, stream, renderer)?;
    report.count_objects(&traced.summary);
    let (total, mut done) = (jobs.len(), 0);
    let is_short_of_files = total < pool.threads * SHARES_PER_THREAD || jobs.iter().any(Job::is_huge);
    let within_file = Pool { threads: if is_short_of_files { pool.threads } else { 1 }, ..pool };
    let checker = Checker {
        pool: within_file,
        workspace: &workspace,
        fixer,
        renderer,
        traced: &traced,
        baseline: baseline.as_ref(),
    };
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
    if let Some(Err(problem)) = baseline.map(|baseline| baseline.save(host, !console.had_problem())) {
        console.problem(&problem);
    }
    let has_errors = report.end()?;
    // The process is about to end, and freeing a large workspace is felt.
    std::mem::forget(workspace);
    Ok(if has_errors { ERRORS } else { NO_ERRORS })
}

/// Each `(apiVersion, kind)` that needs a schema.
fn kinds_to_check(
    pool: Pool,
    workspace: &Workspace,
    files: &[File],
    outputs: &[&Manifest],
) -> BTreeSet<(String, String)> {
    let kinds_of = |file: &Manifest| {
        let kinds = workspace.kinds_to_check(file).into_iter();
        Vec::from_iter(kinds.map(|(api_version, kind)| (api_version.to_owned(), kind.to_owned())))
    };
    let of_files = inputs::map(pool, workspace, files, kinds_of);
    of_files.into_iter().chain(outputs.iter().copied().map(kinds_of)).flatten().collect()
}

fn needs_of(pool: Pool, workspace: &Workspace, files: &[File], outputs: &[&Manifest]) -> Needs {
    let needy = files.iter().filter(|file| file.may_have_needs(workspace));
    let of_files = inputs::map(pool, workspace, needy, |file| workspace.needs_of(file));
    let mut needs = Needs::default();
    of_files
        .into_iter()
        .chain(outputs.iter().map(|output| workspace.needs_of(output)))
        .for_each(|some| needs.add(some));
    needs
}

/// A fault in an output may have been written in a file that the run was not given, such as a base.
fn add_files_with_findings(traced: &Traced, current_folder: &str, files: &mut Vec<File>) {
    let mut others: BTreeSet<&String> = traced.findings.keys().collect();
    for file in &*files {
        others.remove(&file.input.path.name);
    }
    files.extend(others.into_iter().map(|name| {
        let input = Input::named(current_folder, name);
        File { input, encoding: Encoding::default(), content: Content::OnDisk }
    }));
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
    traced: &'a Traced,
    baseline: Option<&'a Baseline>,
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
        let excused = self.baseline.map_or(0, |baseline| baseline.excuse(&manifest, &mut findings));
        let repair = repair.unwrap_or_default();
        if file.input.is_stdin {
            findings = piped::name_objects(&manifest, findings);
        }
        let mut summary = self.workspace.summary(&manifest);
        // Those of an output are counted there.
        if self.traced.origins.contains(manifest.name()) || (summary.checked > 0 && self.traced.covers(manifest.name()))
        {
            summary = Summary::default();
        }
        Ok((self.renderer.section(&manifest, findings, summary, excused), repair))
    }

    fn findings(&self, file: &File, manifest: &Manifest) -> Vec<Finding> {
        if file.input.is_stdin && self.workspace.is_excluded(manifest.name()) {
            return Vec::new();
        }
        let mut found = self.traced.overrule(manifest.name(), self.check_objects(manifest));
        // Under `--strict`, any empty file is an error already.
        if file.input.is_stdin && !self.renderer.arguments.strict {
            found.extend(piped::empty_input(manifest));
        }
        let mut findings = finish_findings(self.workspace, manifest, file.encoding, found);
        if self.traced.covers(manifest.name()) {
            findings.retain(|finding| finding.code != &TEMPLATE);
        }
        findings
    }

    fn check_objects(&self, manifest: &Manifest) -> Vec<Finding> {
        let (text, count) = (manifest.source.text(), manifest.objects().len());
        if self.pool.threads > 1 && text.len() > LONG_FILE && count > 1 {
            let share = count.div_ceil(self.pool.threads * SHARES_PER_THREAD);
            let shares = (0..count).step_by(share).map(|start| start..count.min(start + share)).collect();
            self.pool
                .map(shares, |objects| self.workspace.check_objects(manifest, objects))
                .into_iter()
                .flatten()
                .collect()
        } else {
            self.workspace.check_objects(manifest, 0..count)
        }
    }
}
