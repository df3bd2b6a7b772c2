//! The section of a comparison, whose diagnostics carry witnesses.

use crdcheck_compare::{Break, BreakDiagnostic, Witness};
use crdcheck_core::{Manifest, Summary};

use super::{Renderer, Section};
use crate::arguments::Format;
use crate::printable;

/// The text report cuts a longer witness.
const MAX_LINES: usize = 60;
const MAX_LINE: usize = 300;

impl Renderer<'_> {
    pub fn section_of_breaks(self, file: &Manifest, mut breaks: Vec<Break>) -> Section {
        let format = self.arguments.format;
        breaks.retain(|found| found.finding.is_error() || !self.arguments.quiet);
        if !matches!(format, Format::Text | Format::Json) {
            breaks.iter_mut().for_each(put_in_help);
        }
        let findings = breaks.iter().map(|found| found.finding.clone()).collect();
        let mut section = self.section(file, findings, Summary::default(), 0);
        for (entry, Break { finding, witness }) in section.entries.iter_mut().zip(breaks) {
            match (format, witness) {
                (Format::Text, Some(witness)) => {
                    entry.text = format!("{}\n{}\n", entry.text.trim_end(), text(&witness))
                }
                (Format::Json, witness @ Some(_)) => {
                    let whole = BreakDiagnostic { diagnostic: self.diagnostic(&file.source, finding), witness };
                    entry.text = printable::json(&serde_json::to_string(&whole).unwrap_or_default());
                }
                _ => {}
            }
        }
        section
    }
}

/// For the formats that have no place for it.
fn put_in_help(found: &mut Break) {
    let Some(Witness { object, previous }) = &found.witness else { return };
    let update = previous.as_ref().map(|previous| format!(", as an update of {previous}")).unwrap_or_default();
    let help = found.finding.help.get_or_insert_default();
    *help += &format!("; the witness is {}", crdcheck_core::wording::shorten(&format!("{object}{update}"), 2000));
}

fn text(witness: &Witness) -> String {
    match witness.previous_yaml() {
        Some(previous) => block("stored object", &previous) + &block("witness, an update of it", &witness.yaml()),
        None => block("witness", &witness.yaml()),
    }
}

fn block(title: &str, yaml: &str) -> String {
    let mut text = format!("{title}:\n");
    for line in yaml.lines().take(MAX_LINES) {
        text += &format!("    {}\n", printable::line_of_yaml(&line[..line.floor_char_boundary(MAX_LINE)]));
    }
    if yaml.lines().count() > MAX_LINES || yaml.lines().any(|line| line.len() > MAX_LINE) {
        text += "    # It is cut here; --format json has all of it.\n";
    }
    text
}
