//! `--render`: runs the user's own Kustomize and Helm, and brings what is found in their output back to the files.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use crdcheck_core::{Manifest, Workspace};
use crdcheck_project::render::{self, Rendering, Root, RootKind, Traced};
use crdcheck_project::{FilePath, FileType, READ_LIMIT, read_text};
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
    let render = |(index, root): (usize, Root)| {
        let wrapper_folder = format!("{scratch}/{index}");
        let shown = names.shown(&root.file);
        log::info!("rendering {shown}");
        let values = arguments.values.iter().map(|path| format!("--values={path}"));
        let flags = || render::helm_flags(workspace, &root).into_iter().chain(values).collect();
        let text = build(host, &root, shown, flags, &wrapper_folder)?;
        Ok(Rendering::new(workspace, root, text, wrapper_folder, &reader(host, workspace)))
    };
    let outcome = pool.each(roots.into_iter().enumerate().collect(), render, |built: Attempt<Rendering>| {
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

/// What the root's tool prints. `shown` is how an error names the root.
pub fn build(
    host: &dyn Host,
    root: &Root,
    shown: &str,
    helm_flags: impl FnOnce() -> Vec<String>,
    wrapper_folder: &str,
) -> Attempt<String> {
    let built = match root.kind {
        RootKind::Chart => helm(host, root, &helm_flags()),
        RootKind::Kustomization | RootKind::KustomizationOfFlux => kustomize(host, root, wrapper_folder),
    };
    built.map_err(|failure| match failure {
        Failure::NoTool(message) => message.to_owned(),
        Failure::Failed(why) => format!("cannot render {shown}: {why}"),
    })
}

enum Failure {
    NoTool(&'static str),
    Failed(String),
}

fn kustomize(host: &dyn Host, root: &Root, wrapper_folder: &str) -> Result<String, Failure> {
    let build = |folder: &str| {
        let arguments = |verb: &str| vec![verb.to_owned(), render::kustomize_flag(root), folder.to_owned()];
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

fn helm(host: &dyn Host, root: &Root, flags: &[String]) -> Result<String, Failure> {
    let arguments =
        [&["template".to_owned(), "release-name".to_owned(), format!("{}/", root.folder())], flags].concat();
    run(host, "helm", &arguments).unwrap_or(Err(Failure::NoTool("cannot render charts: helm is not on PATH")))
}

/// `None` if the program is not there.
fn run(host: &dyn Host, program: &str, arguments: &[String]) -> Option<Result<String, Failure>> {
    let why = match host.run(program, arguments, TIME_LIMIT) {
        Ok(output) if output.success => return Some(Ok(String::from_utf8_lossy(&output.stdout).into_owned())),
        Ok(output) => {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let lines = stderr.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# Warning"));
            let message: String = Vec::from_iter(lines).join(" ").chars().take(2000).collect();
            format!("{program} says: {message}")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        Err(error) if error.kind() == ErrorKind::TimedOut => format!("{program} took over {} s", TIME_LIMIT.as_secs()),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            format!("the output of {program} is over the limit of {} MiB", READ_LIMIT >> 20)
        }
        Err(error) => format!("cannot run {program}: {error}"),
    };
    Some(Err(Failure::Failed(why)))
}

pub fn check_all(pool: Pool, workspace: &Workspace, renderings: Vec<Rendering>) -> Traced {
    Traced::join(pool.map(renderings, |rendering| rendering.check(workspace, &reader(pool.host, workspace))))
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
