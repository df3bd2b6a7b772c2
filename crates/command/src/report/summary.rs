//! The last line of a run.

use crdcheck_core::wording::count;
use crdcheck_core::{Finding, KubernetesVersion, Severity, Summary, finding, spell_versions};

use crate::arguments::Check;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub files: usize,
    pub failed_files: usize,
    /// By severity.
    found: [usize; 3],
    safely_fixable: usize,
    unsafely_fixable: usize,
    excused: usize,
    fixes: usize,
    fixed_files: usize,
}

impl Tally {
    pub fn of_file(findings: &[Finding], excused: usize) -> Tally {
        let mut tally =
            Tally { files: 1, excused, failed_files: finding::has_errors(findings).into(), ..Tally::default() };
        for finding in findings {
            tally.found[finding.severity as usize] += 1;
            let is_safe = finding.fixes.iter().any(|fix| fix.safe);
            tally.safely_fixable += usize::from(is_safe);
            tally.unsafely_fixable += usize::from(!is_safe && !finding.fixes.is_empty());
        }
        tally
    }

    pub fn drop_warning(&mut self) {
        self.found[Severity::Warning as usize] -= 1;
    }

    pub fn add(&mut self, file: Tally, fixes: usize) {
        self.files += file.files;
        self.failed_files += file.failed_files;
        self.found = std::array::from_fn(|severity| self.found[severity] + file.found[severity]);
        self.safely_fixable += file.safely_fixable;
        self.unsafely_fixable += file.unsafely_fixable;
        self.excused += file.excused;
        self.fixes += fixes;
        self.fixed_files += usize::from(fixes > 0);
    }

    pub fn summary(&self, headline: Option<&str>, objects: &Summary, arguments: &Check) -> String {
        let found = [Severity::Error, Severity::Warning, Severity::Note].into_iter().zip(self.found);
        let found: Vec<_> = found.filter(|(_, n)| *n > 0).map(|(severity, n)| count(n, severity.name())).collect();
        let found = if found.is_empty() { "no problems".to_owned() } else { found.join(", ") };
        let share = if objects.unchecked > 0 { format!("{} of ", objects.checked) } else { String::new() };
        let mut line = format!("Checked {share}{} in {}", count(objects.objects, "object"), count(self.files, "file"));
        let versions: Vec<_> =
            objects.kubernetes_versions.iter().filter_map(|text| KubernetesVersion::read(text)).collect();
        if !versions.is_empty() {
            line += &format!(" for Kubernetes {}", spell_versions(&versions));
        }
        line = format!("{}: ", headline.unwrap_or(&line));
        if self.fixes > 0 {
            let verb = if arguments.diff { "would fix" } else { "fixed" };
            line +=
                &format!("{verb} {} in {}, leaving ", count(self.fixes, "problem"), count(self.fixed_files, "file"));
        }
        line += &found;
        if self.excused > 0 {
            line += &format!(", beside {} in the baseline", count(self.excused, "error"));
        }
        let safe = if arguments.fixes().is_some() { 0 } else { self.safely_fixable };
        let guessed = if arguments.fixes().is_some() && arguments.unsafe_fixes { 0 } else { self.unsafely_fixable };
        line + &match (safe, guessed) {
            (0, 0) => ".\n".to_owned(),
            (_, 0) => format!(" ({safe} fixable with --fix).\n"),
            (0, _) => format!(" ({guessed} fixable with --fix --unsafe-fixes).\n"),
            _ => format!(" ({safe} fixable with --fix, {guessed} more with --unsafe-fixes).\n"),
        }
    }
}
