//! Diagnostic codes. Each is declared beside its check, with the explanation and examples that
//! `crdcheck explain` and `docs/rules.md` show and the tests run.

use std::fmt::Write;

use crate::example::Example;
use crate::severity::Severity;

#[derive(Debug)]
pub struct Code {
    pub name: &'static str,
    /// The usual severity. A finding may differ, as where the server drops a keyword that it refuses elsewhere.
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why the server cares, and what to do.
    pub explanation: &'static str,
    pub example: Example,
}

impl PartialEq for Code {
    fn eq(&self, other: &Code) -> bool {
        self.name == other.name
    }
}

impl Code {
    /// Every code. Only a program that links `crdcheck-core`, where the list is, can call this.
    #[inline]
    pub fn all() -> impl Iterator<Item = &'static Code> {
        crdcheck_code_groups().iter().flat_map(|(_, codes)| codes.iter().copied())
    }

    #[inline]
    pub fn named(name: &str) -> Option<&'static Code> {
        Code::all().find(|code| code.name == name)
    }

    /// The explanation with its examples, without a heading.
    pub fn markdown(&self) -> String {
        let mut text = format!("{} ({})\n\n{}\n", self.summary, self.severity.name(), self.explanation.trim());
        let mut block = |title: &str, yaml: &str| {
            let _ = write!(text, "\n{title}:\n\n```yaml\n{}\n```\n", yaml.trim_end());
        };
        if let Example::Resource { schema, .. } = self.example {
            block("With this schema for `spec`", schema);
        }
        if let Some([bad, good]) = self.example.fragments() {
            block("Reported", bad);
            block("Fine", good);
        }
        text
    }
}

/// A heading of the reference, and the codes under it.
pub type CodeGroup = (&'static str, &'static [&'static Code]);

// `Code::all` is released API, and Rust lets only this crate declare it. The list lies above all the checks, so the
// linker joins the two, as it does for a global allocator.
#[allow(unsafe_code)]
unsafe extern "Rust" {
    safe fn crdcheck_code_groups() -> &'static [CodeGroup];
}
