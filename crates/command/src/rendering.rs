//! `--render`: runs the user's own Kustomize and Helm, and brings what is found in their output back to the files.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use crdcheck_core::{Finding, Manifest, Summary, UNUSED_IGNORE, Workspace};
use crdcheck_project::render::{self, Root, RootKind, Tracer};
use crdcheck_project::{FilePath, FileType, READ_LIMIT, paths, read_text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arguments::Check;
use crate::console::Console;
use crate::host::Host;
use crate::inputs::File;
use crate::parallel::Pool;
use crate::setup::Names;
use crate::status::Attempt;

/// A kustomization may clone a repository.
const TIME_LIMIT: Duration = Duration::from_secs(300);

pub struct Rendering {
    root: Root,
    pub output: Manifest,
    wrapper_folder: String,
}

/// What the outputs mean for the files.
#[derive(Default)]
pub struct Traced {
    /// By the name of the file that they belong to.
    pub findings: BTreeMap<String, Vec<Finding>>,
    /// The files whose objects were checked in an output, and are not checked again as they stand.
    pub origins: FxHashSet<String>,
    /// The folders of the charts that were rendered.
    charts: FxHashSet<String>,
    pub summary: Summary,
}

impl Traced {
    /// Whether an output has the last word on a file. A chart has it also on the templates that it left out.
    pub fn covers(&self, name: &str) -> bool {
        let is_in_chart = || paths::ancestors(name).any(|folder| self.charts.contains(folder));
        self.origins.contains(name) || (!self.charts.is_empty() && name.contains("/templates/") && is_in_chart())
    }
}

/// Builds the roots of some files. One that fails is a problem of the run, and its files are checked as they stand.
pub fn render_all(
    pool: Pool,
    console: &Console,
    arguments: &Check,
    names: &Names,
    workspace: &mut Workspace,
    files: &[File],
) -> Attempt<Vec<Rendering>> {
    let host = pool.host;
    let file_names: Vec<&str> = files.iter().map(|file| file.input.path.name.as_str()).collect();
    let roots = render::roots(workspace, &file_names);
    for path in &arguments.values {
        host.file_type(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    }
    if !arguments.values.is_empty() && roots.iter().all(|root| root.kind != RootKind::Chart) {
        return Err("--values is for Helm, and there is no chart to render".to_owned());
    }
    let scratch = host.create_temporary_folder().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let (total, mut done, mut renderings, mut said) = (roots.len(), 0, Vec::new(), FxHashSet::default());
    let build = |(index, root): (usize, Root)| {
        let wrapper_folder = format!("{scratch}/{index}");
        let shown = names.shown(&root.file);
        log::info!("rendering {shown}");
        let built = match root.kind {
            RootKind::Chart => helm(host, &root, &helm_flags(workspace, &root, &arguments.values)),
            RootKind::Kustomization | RootKind::KustomizationOfFlux => kustomize(host, &root, &wrapper_folder),
        };
        let text = built.map_err(|failure| match failure {
            Failure::NoTool(message) => message.to_owned(),
            Failure::Failed(why) => format!("cannot render {shown}: {why}"),
        })?;
        let (mut output, read) = (Manifest::parse(&root.output_name(), text), reader(host, workspace));
        let tracer = Tracer { workspace, root: &root, output: &output, wrapper_folder: &wrapper_folder, read: &read };
        output.set_modelines(tracer.modelines());
        Ok(Rendering { root, output, wrapper_folder })
    };
    let outcome = pool.each(roots.into_iter().enumerate().collect(), build, |built: Attempt<Rendering>| {
        match built {
            Ok(rendering) => renderings.push(rendering),
            Err(problem) if said.insert(problem.clone()) => console.problem(&problem),
            Err(_) => {}
        }
        done += 1;
        console.progress("Rendering", done, total);
        Ok(())
    });
    host.remove_temporary_folder(&scratch);
    // A CRD that exists only once it is rendered also governs the objects of other roots, if nothing else does.
    for Rendering { output, .. } in renderings.iter().filter(|rendering| !rendering.output.crds().is_empty()) {
        workspace.set_schema(output.name(), output.source.text().to_owned())?;
    }
    outcome.map(|()| renderings)
}

enum Failure {
    NoTool(&'static str),
    Failed(String),
}

fn kustomize(host: &dyn Host, root: &Root, wrapper_folder: &str) -> Result<String, Failure> {
    let build = |folder: &str| {
        let restrictor = if root.kind == RootKind::KustomizationOfFlux { "None" } else { "RootOnly" };
        let arguments = |verb: &str| {
            vec![verb.to_owned(), format!("--load-restrictor=LoadRestrictions{restrictor}"), folder.to_owned()]
        };
        let built =
            run(host, "kustomize", &arguments("build")).or_else(|| run(host, "kubectl", &arguments("kustomize")));
        built.unwrap_or(Err(Failure::NoTool("cannot render kustomizations: neither kustomize nor kubectl is on PATH")))
    };
    let wrapper = render::wrapper(wrapper_folder, root.folder());
    let written = host.write(&format!("{wrapper_folder}/kustomization.yaml"), wrapper.as_bytes());
    written.map_err(|error| Failure::Failed(format!("cannot write to {wrapper_folder}: {error}")))?;
    // The wrapper would be all over Kustomize's message.
    build(wrapper_folder).or_else(|_| build(&format!("{}/", root.folder())))
}

/// On its own, Helm tells a chart of too few APIs, and the chart then falls back to versions that are long gone.
fn helm_flags(workspace: &Workspace, root: &Root, values: &[String]) -> Vec<String> {
    let version = workspace.versions_for(&root.file).oldest();
    let kinds = workspace.catalog.bundled.at(version).kinds().into_iter();
    let served: BTreeSet<_> =
        kinds.flat_map(|(api_version, kind)| [format!("{api_version}/{kind}"), api_version]).collect();
    let fixed = [
        "--include-crds".to_owned(),
        "--namespace=default".to_owned(),
        format!("--kube-version={version}.0"),
        format!("--api-versions={}", Vec::from_iter(served).join(",")),
    ];
    fixed.into_iter().chain(values.iter().map(|path| format!("--values={path}"))).collect()
}

fn helm(host: &dyn Host, root: &Root, flags: &[String]) -> Result<String, Failure> {
    let arguments =
        [&["template".to_owned(), "release-name".to_owned(), format!("{}/", root.folder())], flags].concat();
    run(host, "helm", &arguments).unwrap_or(Err(Failure::NoTool("cannot render charts: helm is not on PATH")))
}

/// `None` if the program is not there.
fn run(host: &dyn Host, program: &str, arguments: &[String]) -> Option<Result<String, Failure>> {
    let why = match host.run(program, arguments, TIME_LIMIT) {
        Ok(output) if output.success && output.stdout.len() < READ_LIMIT => {
            return Some(Ok(String::from_utf8_lossy(&output.stdout).into_owned()));
        }
        Ok(output) if output.success => {
            format!("the output of {program} is over the limit of {} MiB", READ_LIMIT >> 20)
        }
        Ok(output) => {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let lines = stderr.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# Warning"));
            let message: String = Vec::from_iter(lines).join(" ").chars().take(2000).collect();
            format!("{program} says: {message}")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        Err(error) if error.kind() == ErrorKind::TimedOut => format!("{program} took over {} s", TIME_LIMIT.as_secs()),
        Err(error) => format!("cannot run {program}: {error}"),
    };
    Some(Err(Failure::Failed(why)))
}

/// Checks each output. A fault that several roots share is kept once.
pub fn check_all(pool: Pool, workspace: &Workspace, renderings: Vec<Rendering>) -> Traced {
    let mut all = Traced::default();
    let mut seen = FxHashSet::default();
    for one in pool.map(renderings, |rendering| check(pool.host, workspace, &rendering)) {
        all.summary.add(&one.summary);
        all.origins.extend(one.origins);
        all.charts.extend(one.charts);
        for (name, mut findings) in one.findings {
            findings.retain(|finding| seen.insert((name.clone(), finding.span, finding.message.clone())));
            all.findings.entry(name).or_default().append(&mut findings);
        }
    }
    all
}

fn check(host: &dyn Host, workspace: &Workspace, Rendering { root, output, wrapper_folder }: &Rendering) -> Traced {
    let read = reader(host, workspace);
    let tracer = Tracer { workspace, root, output, wrapper_folder, read: &read };
    let origins = output.objects().filter_map(|object| tracer.origin_of(object)).collect();
    let mut traced = Traced { origins, summary: workspace.summary(output), ..Traced::default() };
    if root.kind == RootKind::Chart {
        traced.charts.insert(root.folder().to_owned());
    }
    for finding in workspace.findings(output).into_iter().filter(|finding| finding.code != &UNUSED_IGNORE) {
        let (name, finding) = tracer.trace(finding);
        traced.findings.entry(name).or_default().push(finding);
    }
    traced
}

/// Reads each file at most once.
fn reader(host: &dyn Host, workspace: &Workspace) -> impl Fn(&str) -> Option<Arc<Manifest>> {
    let known = RefCell::new(FxHashMap::default());
    move |name| {
        let read = || workspace.file(name).cloned().or_else(|| read_file(host, name));
        known.borrow_mut().entry(name.to_owned()).or_insert_with(read).clone()
    }
}

fn read_file(host: &dyn Host, name: &str) -> Option<Arc<Manifest>> {
    if host.file_type(name).ok()? != FileType::File {
        return None;
    }
    let (text, _) = read_text(&FilePath::named(None, name), host.read(name, READ_LIMIT)).ok()?;
    Some(Arc::new(Manifest::parse(name, text)))
}
