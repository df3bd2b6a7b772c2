//! Each file in `tests/cases` says what it should raise, on the line where it belongs:
//!
//!     size: "3"  #= error wrong-type on «"3"»: `size` must be an integer; found the string `3` → Remove the quotes
//!
//! `⇒` leads to the title of a safe fix, and `→` to that of any other.
//! `UPDATE=1 cargo test -p crdcheck-core cases` rewrites those comments; read the diff.

use std::fmt::Write;
use std::fs;

use crdcheck_core::{Feature, Workspace};

use crate::support::{with_feature, workspace};

const MARK: &str = "  #= ";

fn annotated(workspace: &Workspace, name: &str, text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let file = workspace.file(name).unwrap();
    for found in workspace.findings(file) {
        let (line, marked) = (&mut lines[file.source.line_of(found.span.start)], &text[found.span.range()]);
        write!(line, "{MARK}{} {} on «{marked}»: {}", found.severity.name(), found.code.name, found.message).unwrap();
        found.fixes.iter().for_each(|fix| write!(line, " {} {}", if fix.safe { "⇒" } else { "→" }, fix.title).unwrap());
    }
    lines.join("\n") + "\n"
}

#[test]
fn cases_raise_what_they_say() {
    let paths: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap().collect();
    assert!(!paths.is_empty());
    for path in paths.into_iter().map(|entry| entry.unwrap().path()) {
        let (name, expected) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let text: String = expected.lines().flat_map(|line| [line.split(MARK).next().unwrap(), "\n"]).collect();
        let plain = workspace(&[(name, &text)]);
        let workspace = if name.starts_with("map-keys") { with_feature(plain, Feature::PropertyNames) } else { plain };
        let actual = annotated(&workspace, name, &text);
        if std::env::var_os("UPDATE").is_some() {
            fs::write(&path, &actual).unwrap();
            continue;
        }
        for (number, (actual, expected)) in actual.lines().zip(expected.lines()).enumerate() {
            assert_eq!(actual, expected, "{name}:{}", number + 1);
        }
    }
}
