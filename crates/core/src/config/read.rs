//! From the text of a config to a [`Config`], or to the line that is wrong.

use std::collections::BTreeMap;
use std::fmt;

use crdcheck_diagnostics::wording;
use crdcheck_model::{Feature, SchemaCatalog, VersionRange};
use crdcheck_yaml::{Entry, Kind, Node, NoticeKind, Span, Tree};

use super::{Config, ConfigFile, Level, check_code, check_glob, check_version};

const FIELDS: [&str; 8] =
    ["kubernetes-version", "schemas", "catalogs", "exclude", "features", "severity", "placeholders", "version"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    /// From 1.
    pub line: u32,
    /// One sentence.
    pub message: String,
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl Config {
    /// The error is one line, and starts with the number of the line that it is about.
    pub fn parse(text: &str) -> Result<Config, String> {
        ConfigFile::read(text).map(|file| file.config).map_err(|error| error.to_string())
    }
}

impl ConfigFile {
    /// [`Config::parse`] with every key, and with an error's line apart from its message.
    pub fn read(text: &str) -> Result<ConfigFile, ConfigError> {
        // Joining two files leaves a byte order mark at the start of a line.
        let tree = Tree::parse_standard(text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n "));
        let (mut config, mut catalogs, mut kubernetes_version) = (Config::default(), Vec::new(), None);
        let Some(root) = only_document(&tree)? else { return Ok(ConfigFile::default()) };
        if root.kind() != Kind::Map {
            return Err(expected(root, "a config must have fields, such as `exclude: [testdata]`"));
        }
        // A newer format has fields that this one would call unknown, so the version goes first.
        if let Some(version) = root.get("version").filter(|version| !is_left_out(*version)) {
            let number = version.as_i64().or_else(|| version.as_str()?.parse().ok());
            let number = number.ok_or_else(|| expected(version, "`version` must be a whole number"))?;
            check_version(number).map_err(|message| error_at(version, message))?;
            config.version = u32::try_from(number).ok();
        }
        let entries = root.written_entries();
        for (index, &Entry { name, key, value }) in entries.iter().enumerate() {
            if entries[..index].iter().any(|earlier| earlier.name == name) {
                return Err(error_at(key, format!("`{name}` is given twice")));
            }
            match name {
                "schemas" => config.schemas = list(name, value, Ok)?,
                "catalogs" => catalogs = list(name, value, local_catalog)?,
                "exclude" => config.exclude = list(name, value, |glob| check_glob(&glob).map(|()| glob))?,
                "features" => config.features = list(name, value, |name| feature(&name))?,
                "severity" => config.severity = severities(value)?,
                "placeholders" => {
                    let must = "`placeholders` must be `true` or `false`";
                    let is_on = value.as_bool().or_else(|| value.as_str()?.parse().ok());
                    config.placeholders = is_on.ok_or_else(|| expected(value, must))?;
                }
                "kubernetes-version" => kubernetes_version = versions(value)?,
                "version" => {}
                _ => return Err(unknown_field(key)),
            }
        }
        Ok(ConfigFile { config, catalogs, kubernetes_version })
    }
}

/// `None` for a file that says nothing.
fn only_document(tree: &Tree) -> Result<Option<Node<'_>>, ConfigError> {
    for document in tree.documents() {
        if let Some(error) = document.errors().first() {
            return Err(error_in(tree, error.span, error.message.clone()));
        }
        if let Some(notice) = document.notices().iter().find(|notice| notice.kind == NoticeKind::IgnoredText) {
            return Err(error_in(tree, notice.span, "this does not belong to the fields above it".to_owned()));
        }
    }
    let mut roots = tree.documents().filter_map(|document| document.root()).filter(|root| !is_left_out(*root));
    match (roots.next(), roots.next()) {
        (_, Some(second)) => Err(error_at(second, "a config is one document, and a second starts here".to_owned())),
        (first, None) => Ok(first),
    }
}

fn list<T>(field: &str, node: Node, read: fn(String) -> Result<T, String>) -> Result<Vec<T>, ConfigError> {
    if node.kind() != Kind::List && !is_left_out(node) {
        return Err(expected(node, &format!("`{field}` must be a list, such as `[a, b]`")));
    }
    let items = node.items().map(|item| {
        let text = text_of(item).ok_or_else(|| expected(item, &format!("an item of `{field}` must be a string")))?;
        read(text.to_owned()).map_err(|message| error_at(item, message))
    });
    items.collect()
}

fn local_catalog(location: String) -> Result<String, String> {
    if location == "public" || location.contains("://") {
        let location = wording::code(&location);
        return Err(format!(
            "a config can name only local catalogs; allow the download of {location} with `--catalog`"
        ));
    }
    SchemaCatalog::at(&location).map(|_| location)
}

fn versions(node: Node) -> Result<Option<VersionRange>, ConfigError> {
    if is_left_out(node) {
        return Ok(None);
    }
    let must = "`kubernetes-version` must be a version such as 1.31 or a range such as 1.30-1.34";
    let text = text_of(node).ok_or_else(|| expected(node, must))?;
    text.parse().map(Some).map_err(|message| error_at(node, message))
}

fn feature(name: &str) -> Result<Feature, String> {
    let names = Feature::ALL.map(Feature::name);
    Feature::named(name).ok_or_else(|| format!("{} is not a feature; {}", wording::code(name), offer(name, &names)))
}

fn severities(node: Node) -> Result<BTreeMap<String, Level>, ConfigError> {
    if node.kind() != Kind::Map && !is_left_out(node) {
        return Err(expected(node, "`severity` must give a level to each code, such as `{unknown-kind: error}`"));
    }
    let levels = node.entries().map(|Entry { name, key, value }| {
        check_code(name).map_err(|message| error_at(key, message))?;
        let must = format!("the severity of `{name}` must be `error`, `warning`, `note` or `off`");
        Ok((name.to_owned(), text_of(value).and_then(Level::named).ok_or_else(|| expected(value, &must))?))
    });
    levels.collect()
}

fn is_left_out(node: Node) -> bool {
    node.is_null() || node.source().is_empty()
}

/// A scalar as it is written: here `off`, `no` and `1.0` are names, not booleans and numbers.
fn text_of(node: Node<'_>) -> Option<&str> {
    match node.kind() {
        Kind::List | Kind::Map => None,
        _ => Some(node.as_str().unwrap_or_else(|| node.resolved().source())),
    }
}

fn unknown_field(key: Node) -> ConfigError {
    let name = text_of(key).unwrap_or_default();
    let message = format!("unknown field {}; {}", wording::code(name), offer(name, &FIELDS));
    false_space(key).unwrap_or_else(|| error_at(key, message))
}

fn offer(found: &str, names: &[&'static str]) -> String {
    match wording::nearest(found, names.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected {}", wording::either(names.iter().map(|name| wording::code(name)))),
    }
}

fn expected(node: Node, must: &str) -> ConfigError {
    false_space(node).unwrap_or_else(|| error_at(node, format!("{must}; found {}", wording::typed_value(node))))
}

/// A character that only looks like a space, as pasted from a web page, turns the syntax around it into one string.
fn false_space(node: Node) -> Option<ConfigError> {
    node.as_str()?;
    let (at, found) = node.source().char_indices().find(|&(_, c)| !c.is_ascii() && !wording::is_printable(c))?;
    let name = if found == '\u{a0}' { "a non-breaking space" } else { "an invisible character" };
    let message = format!("this is {name} (U+{:04X}), which YAML takes for text", u32::from(found));
    Some(error_in(node.tree(), Span::at(node.span().start + at as u32), message))
}

fn error_at(node: Node, message: String) -> ConfigError {
    error_in(node.tree(), node.span(), message)
}

fn error_in(tree: &Tree, span: Span, message: String) -> ConfigError {
    let line = tree.text()[..span.start as usize].matches('\n').count() as u32 + 1;
    ConfigError { line, message }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_they_are_written() {
        let config =
            Config::parse("exclude: [no, 1.0, 010, null, .inf, v?.yaml]\nseverity: {unknown-kind: off}").unwrap();
        assert_eq!(config.exclude, ["no", "1.0", "010", "null", ".inf", "v?.yaml"]);
        assert_eq!(config.severity["unknown-kind"], Level::Off);
    }

    #[test]
    fn yaml_that_only_kubectl_refuses_is_read() {
        for text in [
            "%YAML 1.2\n---\nexclude: [a/b]\n...\n",
            "--- {exclude: [a/b]}",
            "# first\n--- {exclude: [a/b]}",
            r#"exclude: ["a\/b"]"#,
            "{\"exclude\": [\"a/b\"]} # last",
            "schemas:\nseverity:\nversion:\nexclude:\n- a/b",
        ] {
            assert_eq!(
                Config::parse(text),
                Ok(Config { exclude: vec!["a/b".to_owned()], ..Config::default() }),
                "{text}"
            );
        }
    }

    #[test]
    fn an_error_has_a_line_and_a_plain_sentence() {
        for (text, error) in [
            ("# a\nexclude:\u{a0}[a]", "line 2: this is a non-breaking space (U+00A0), which YAML takes for text"),
            (
                "schemas: []\nexclude:\u{a0}[a]",
                "line 2: this is a non-breaking space (U+00A0), which YAML takes for text",
            ),
            ("schemas: []\nexcludes: [a]", "line 2: unknown field `excludes`; did you mean `exclude`?"),
            ("exclude: a", "line 1: `exclude` must be a list, such as `[a, b]`; found the string `a`"),
            ("exclude:\n- a\n- [b]", "line 3: an item of `exclude` must be a string; found a list"),
            ("exclude: []\nexclude: []", "line 2: `exclude` is given twice"),
            ("features: [flying]", "line 1: `flying` is not a feature; expected `property-names`"),
            ("new: 1\nversion: 2", "line 2: version 2 needs a newer crdcheck; this one reads version 1"),
            ("exclude: []\n---\nschemas: []", "line 3: a config is one document, and a second starts here"),
        ] {
            assert_eq!(Config::parse(text), Err(error.to_owned()));
        }
    }
}
