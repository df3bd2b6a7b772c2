//! `crdcheck test`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdcheck_core::wording::count;
use crdcheck_core::{Coverage, Manifest, Summary};
use crdcheck_project::finish_findings;

use crate::arguments::{Check, Test};
use crate::console::Console;
use crate::fixing::Repair;
use crate::host::{Host, Stream};
use crate::parallel::Pool;
use crate::report::{Renderer, Reporter};
use crate::status::{Attempt, ERRORS, NO_ERRORS};
use crate::{inputs, setup, unmatched};

pub fn run(host: &dyn Host, console: &Console, arguments: &Test) -> Attempt<u8> {
    let pool = Pool { host, threads: host.cores() };
    let settings = Check {
        schemas: arguments.schemas.clone(),
        previous: arguments.previous.clone(),
        ..Check::reporting(&arguments.report, &arguments.paths)
    };
    let (mut workspace, run, inputs) = setup::prepare(pool, console, &settings)?;
    let files = inputs::load(pool, console, &mut workspace, inputs)?;
    unmatched::report(pool, console, &settings, &workspace, &files);

    let (mut coverage, mut results, mut examples) = (Coverage::default(), BTreeMap::new(), 0);
    for mut file in files {
        let manifest = file.parse(host, &workspace)?;
        let found = workspace.check_objects(&manifest, 0..manifest.objects().len());
        coverage.add(&workspace, &manifest, &found);
        let (findings, summary) =
            (finish_findings(&workspace, &manifest, file.encoding, found), workspace.summary(&manifest));
        examples += (summary.checked as usize).saturating_sub(manifest.crds().len());
        results.insert(manifest.name().to_owned(), (manifest, findings, summary));
    }
    if examples == 0 && results.values().all(|(_, findings, _)| findings.iter().all(|finding| !finding.is_error())) {
        return Err(
            "those paths hold no example with a schema; name the CRDs too, or pass them with --schema".to_owned()
        );
    }
    for (source, untested) in coverage.untested() {
        let unchecked =
            || (Arc::new(Manifest::parse(&source.name, source.text().to_owned())), Vec::new(), Summary::default());
        let (manifest, findings, _) = results.entry(source.name.clone()).or_insert_with(unchecked);
        findings.extend(workspace.finish_without_check(manifest, untested));
    }

    let has_color = console.has_color(Stream::Stdout, settings.color);
    let renderer = Renderer { arguments: &settings, names: &run.names, has_color };
    let mut report = Reporter::begin(console, Stream::Stdout, renderer)?;
    for (manifest, findings, summary) in results.into_values() {
        report.add(renderer.section(&manifest, findings, summary, 0), Repair::default())?;
    }
    let (failed, rules) = coverage.counts();
    report.headline =
        Some(format!("Ran {}, which made {failed} of {} fail", count(examples, "example"), count(rules, "rule")));
    Ok(if report.end()? { ERRORS } else { NO_ERRORS })
}
