//! The rules of `.gitignore` files.

use crate::paths;

/// Wildcards can backtrack, so a rule with more is passed over.
const MAX_WILDCARDS: usize = 12;

/// The rules in force in a folder, outermost first.
#[derive(Default)]
pub struct Rules(Vec<Rule>);

struct Rule {
    folder: String,
    glob: String,
    is_negated: bool,
    is_for_folders: bool,
    /// It is matched against the path from `folder`, not against a name.
    is_anchored: bool,
}

impl Rules {
    /// Adds the rules of a file in the absolute `folder`.
    pub fn add(&mut self, folder: &str, text: &str) {
        self.0.extend(text.trim_start_matches('\u{feff}').lines().filter_map(|line| Rule::parse(folder, line)));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }

    pub fn ignore(&self, absolute: &str, is_folder: bool) -> bool {
        let name = paths::file_name(absolute);
        let matches = |rule: &&Rule| {
            let subject = if rule.is_anchored { paths::below(&rule.folder, absolute) } else { Some(name) };
            (is_folder || !rule.is_for_folders) && subject.is_some_and(|path| fast_glob::glob_match(&rule.glob, path))
        };
        self.0.iter().rfind(matches).is_some_and(|rule| !rule.is_negated)
    }
}

impl Rule {
    fn parse(folder: &str, line: &str) -> Option<Rule> {
        let trimmed = line.trim_end_matches(' ');
        let line = if trimmed.ends_with('\\') { line.get(..trimmed.len() + 1)? } else { trimmed };
        if line.is_empty() || line.starts_with('#') || line.matches('*').count() > MAX_WILDCARDS {
            return None;
        }
        let positive = line.strip_prefix('!').unwrap_or(line);
        let pattern = positive.strip_suffix('/').unwrap_or(positive);
        Some(Rule {
            folder: folder.to_owned(),
            glob: glob(pattern.strip_prefix('/').unwrap_or(pattern)),
            is_negated: positive.len() < line.len(),
            is_for_folders: pattern.len() < positive.len(),
            is_anchored: pattern.contains('/'),
        })
    }
}

/// To git, braces and a leading `!` are plain, and an escaped letter is that letter.
fn glob(pattern: &str) -> String {
    let (mut glob, mut chars) = (String::new(), pattern.chars());
    while let Some(c) = chars.next() {
        let literal = if c == '\\' { chars.next() } else { None };
        let is_special = matches!(c, '{' | '}') || (c == '!' && glob.is_empty());
        if is_special || literal.is_some_and(|c| !c.is_alphanumeric()) {
            glob.push('\\');
        }
        glob.push(literal.unwrap_or(c));
    }
    glob
}
