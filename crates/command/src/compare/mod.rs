//! `crdcheck compare`.

mod old;
mod side;

use crdcheck_compare::Comparison;
use crdcheck_core::Summary;
use crdcheck_core::wording::count;

use crate::arguments::{Check, Compare};
use crate::cluster::Kubectl;
use crate::console::Console;
use crate::fixing::Repair;
use crate::host::{Host, Stream};
use crate::parallel::Pool;
use crate::report::{Renderer, Reporter};
use crate::status::{Attempt, ERRORS, NO_ERRORS};
use side::Side;

pub fn run(host: &dyn Host, console: &Console, arguments: &Compare) -> Attempt<u8> {
    if arguments.access.context.is_some() && !arguments.cluster {
        return Err("--context says which cluster to ask, so it needs --cluster".to_owned());
    }
    let (old_paths, new_paths) = match arguments.paths.as_slice() {
        paths if arguments.base.is_some() || arguments.cluster => paths.split_at(0),
        paths @ [_, _] => paths.split_at(1),
        _ => return Err("give two paths, OLD and NEW, or take OLD from --base or --cluster".to_owned()),
    };
    let pool = Pool { host, threads: host.cores() };
    let settings = Check::reporting(&arguments.report, new_paths);
    let mut new = Side::read(pool, console, &settings)?;
    let mut read_too = |paths: &[String]| -> Attempt<_> {
        let side = Side::read(pool, console, &Check::reporting(&arguments.report, paths))?;
        side.files.iter().for_each(|file| new.names.add(file.name(), side.names.shown(file.name()).to_owned()));
        Ok(side.files)
    };
    let objects = if arguments.objects.is_empty() { Vec::new() } else { read_too(&arguments.objects)? };
    let old = match &arguments.base {
        Some(revision) => old::from_git(host, revision, new_paths, &new)?,
        None if arguments.cluster => old::from_cluster(Kubectl::new(host, &arguments.access), &new.files)?,
        None => read_too(old_paths)?,
    };
    let all = || old.iter().chain(&new.files);
    all().for_each(|file| side::report_unreadable(console, &new.names, file, "CustomResourceDefinition"));
    objects.iter().for_each(|file| side::report_unreadable(console, &new.names, file, "apiVersion"));
    if console.had_problem() {
        // A CRD that could not be read would pass for one that is gone, or new.
        return Err("nothing was compared".to_owned());
    } else if all().all(|file| file.crds().is_empty()) {
        return Err("there is no CRD to compare in those paths".to_owned());
    }

    let comparison = Comparison::new(&new.workspace, &old, &new.files);
    let has_color = console.has_color(Stream::Stdout, settings.color);
    let renderer = Renderer { arguments: &settings, names: &new.names, has_color };
    let mut report = Reporter::begin(console, Stream::Stdout, renderer)?;
    let with_crds = new.files.iter().filter(|file| !file.crds().is_empty()).collect();
    pool.each(
        with_crds,
        |file| renderer.section_of_breaks(file, comparison.of_new(file)),
        |section| report.add(section, Repair::default()),
    )?;
    let of_old = old.iter().map(|file| (file, comparison.of_old(file)));
    for (file, breaks) in of_old.chain(objects.iter().map(|file| (file, comparison.of_objects(file)))) {
        if !breaks.is_empty() {
            report.add(renderer.section_of_breaks(file, breaks), Repair::default())?;
        }
    }

    let crds = new.files.iter().flat_map(|file| file.crds());
    let (compared, added): (Vec<_>, Vec<_>) = crds.partition(|crd| comparison.predecessor(crd).is_some());
    let tried = objects.iter().flat_map(|file| file.objects()).filter(|it| comparison.crd_of(*it).is_some()).count();
    let mut headline = format!("Compared {}", count(compared.len(), "CRD"));
    if !added.is_empty() {
        headline += &format!(" (beside {} with no old version)", added.len());
    }
    if !arguments.objects.is_empty() {
        headline += &format!(" and tried {}", count(tried, "object"));
    }
    let mut summary = Summary::default();
    summary.objects = (compared.len() + tried) as u32;
    summary.checked = summary.objects;
    report.count_objects(&summary);
    report.headline = Some(headline);
    Ok(if report.end()? { ERRORS } else { NO_ERRORS })
}
