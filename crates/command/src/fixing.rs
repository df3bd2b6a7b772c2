//! `--fix` and `--diff`.

use crdcheck_core::{Finding, Manifest, Safety, Workspace, finding};
use similar::TextDiff;

use crate::host::{Host, Stream};
use crate::inputs::File;
use crate::printable;
use crate::status::Attempt;

#[derive(Clone, Copy)]
pub struct Fixer<'a> {
    pub host: &'a dyn Host,
    pub safety: Safety,
    /// Make a diff and write nothing.
    pub is_preview: bool,
}

/// What fixing did to a file.
#[derive(Default)]
pub struct Repair {
    pub applied: usize,
    /// It was only a preview, and the file as it stands has errors.
    pub leaves_errors: bool,
    /// For standard output: a diff, or standard input as fixed.
    pub output: Vec<u8>,
    pub problem: Option<String>,
}

impl Fixer<'_> {
    /// Also returns the fixed file, if it changed.
    pub fn fix(
        self,
        workspace: &Workspace,
        file: &File,
        old: &Manifest,
        findings: &[Finding],
    ) -> (Repair, Option<Manifest>) {
        let mut repair =
            Repair { leaves_errors: self.is_preview && finding::has_errors(findings), ..Repair::default() };
        let (shown, old_text) = (&file.input.path.shown, old.source.text());
        // A generator's schema is rewritten as a whole, even if none of its findings has a fix of its own.
        let may_rewrite = self.safety == Safety::Unsafe && !old.crds().is_empty() && !findings.is_empty();
        let has_fixes = may_rewrite || findings.iter().any(|finding| !finding.fixes.is_empty());
        let fixed = has_fixes.then(|| workspace.fix_file(old, self.safety)).filter(|fixed| fixed.text != old_text);
        let new_text = fixed.as_ref().map_or(old_text, |fixed| &fixed.text);
        let delivered = match &fixed {
            Some(_) if self.is_preview => Ok(self.diff(shown, old_text, new_text).into_bytes()),
            _ if file.input.is_stdin && !self.is_preview => self.pass_on(file, new_text),
            Some(_) => self.save(file, old_text, new_text).map(|()| Vec::new()),
            None => Ok(Vec::new()),
        };
        match delivered {
            Ok(output) => {
                (repair.output, repair.applied) = (output, fixed.as_ref().map_or(0, |fixed| fixed.applied));
                (repair, fixed.map(|fixed| Manifest::parse(old.name(), fixed.text)))
            }
            Err(why) => (Repair { problem: Some(format!("cannot fix {shown}: {why}")), ..repair }, None),
        }
    }

    fn pass_on(self, file: &File, text: &str) -> Attempt<Vec<u8>> {
        let is_watched = self.host.is_terminal(Stream::Stdout);
        if is_watched { Ok(printable::lines(&text.replace("\r\n", "\n")).into_bytes()) } else { encode(file, text) }
    }

    fn save(self, file: &File, old: &str, new: &str) -> Attempt {
        let (path, old, new) = (&file.input.path.shown, encode(file, old)?, encode(file, new)?);
        // A file that is in the run twice, through a link, may have been fixed a moment ago.
        let is_fixed_already = || self.host.read(path, new.len() + 1).is_ok_and(|now| now == new);
        if self.host.replace(path, &old, &new).map_err(|error| error.to_string())? || is_fixed_already() {
            Ok(())
        } else {
            Err("it changed after it was read, so it was left alone".to_owned())
        }
    }

    fn diff(self, shown: &str, old: &str, new: &str) -> String {
        // Only a tab tells `patch` that a name goes on after a space.
        let name = printable::line_of_patch(shown) + if shown.contains(' ') { "\t" } else { "" };
        let diff = TextDiff::from_lines(old, new).unified_diff().header(&name, &name).to_string();
        // GitHub's runner obeys a line that starts with `::`, even after spaces.
        let is_obeyed =
            |line: &str| line.trim_start().starts_with("::") && self.host.variable("GITHUB_ACTIONS").is_some();
        let visible = if self.host.is_terminal(Stream::Stdout) { printable::line } else { printable::line_of_patch };
        let lines = diff.split_terminator('\n').map(|line| {
            let (content, end) = line.strip_suffix('\r').map_or((line, "\n"), |content| (content, "\r\n"));
            let content = visible(content);
            (if is_obeyed(&content) { content.replacen(':', "：", 1) } else { content }) + end
        });
        lines.collect()
    }
}

fn encode(file: &File, text: &str) -> Attempt<Vec<u8>> {
    file.encoding
        .encode(text)
        .ok_or_else(|| "some of its bytes are not Unicode and would be lost; save it as UTF-8".to_owned())
}
