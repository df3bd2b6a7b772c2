//! Codes as Markdown.

use std::fmt::Write;

use super::{Code, Example, GROUPS};

impl Code {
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

/// The text of `docs/rules.md`.
pub fn reference() -> String {
    let mut text = String::from(
        "# Rules\n\n<!-- Generated from the checks: UPDATE=1 cargo test -p crdcheck-core reference -->\n\n\
         An error means that the server refuses the file. `crdcheck explain CODE` prints one entry, and\n\
         [configuration](configuration.md) shows how to change a severity or ignore a code.\n",
    );
    for (heading, codes) in GROUPS {
        let _ = write!(text, "\n## {heading}\n");
        for code in *codes {
            let _ = write!(text, "\n### {}\n\n{}", code.name, code.markdown());
        }
    }
    text
}
