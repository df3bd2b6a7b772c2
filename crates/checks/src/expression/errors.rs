//! The compiler's errors, on the tokens that they are about and with advice.

use std::ops::Range;

use crdcheck_cel::{Compilation, Environment, Error, ErrorKind, Library, ShapeId, escape, unescape};
use crdcheck_diagnostics::{Code, Finding, Related, wording};
use crdcheck_model::value_span;
use crdcheck_regex::TooNew;
use crdcheck_yaml::{Node, Span, edit};

use super::codes::{CEL_INVALID_CONSTANT, CEL_SYNTAX, CEL_TYPE, CEL_UNKNOWN_NAME};
use super::language::added_by;
use crate::newer;

/// For one expression.
const MAX_ERRORS: usize = 20;

/// How the advice differs between a CRD's rules and admission.
pub struct Dialect {
    /// The variable that holds the data.
    pub main_variable: &'static str,
    pub foreign_names: &'static [ForeignName],
    /// A type, and the help for a field that it lacks.
    pub narrow_type: (ShapeId, &'static str),
}

/// A variable that other expressions have.
pub struct ForeignName {
    pub names: &'static [&'static str],
    pub meant: Option<&'static str>,
    pub help: &'static str,
}

pub struct CompiledText<'a> {
    pub node: Node<'a>,
    pub environment: Environment<'a>,
    pub compilation: &'a Compilation,
    pub dialect: &'static Dialect,
}

/// Where a part of an expression is written.
pub fn span_in(expression: Node, range: Range<usize>) -> Span {
    let span = expression.source_span(range);
    if span.is_empty() { value_span(expression) } else { span }
}

/// An unquoted expression loses its first word if that starts with `!`, which is then the real fault.
pub fn blaming_tag(finding: Finding, expression: Option<Node>) -> Finding {
    let edits = expression.map(edit::quote_with_tag).unwrap_or_default();
    let Some(span) = edits.first().map(|edit| edit.span) else { return finding };
    let message = crdcheck_yaml::TAG_NEEDS_QUOTES.to_owned();
    Finding { span, message, help: None, fixes: Vec::new(), ..finding }.fix("Put the value in quotes", false, edits)
}

impl CompiledText<'_> {
    /// Each unknown name is a finding. Other errors tend to follow from the first, and are related to it.
    /// `start` makes a finding on the whole expression, with the server's cause.
    pub fn errors(&self, start: &dyn Fn(&Error, &'static Code, String) -> Finding) -> Vec<Finding> {
        let (mut findings, mut reported_to) = (Vec::new(), 0);
        for error in self.compilation.result.as_ref().err().into_iter().flatten().take(MAX_ERRORS) {
            if (error.span.start as usize) < reported_to {
                continue;
            }
            let advice = self.advise(error);
            reported_to = advice.range.end;
            let new = blaming_tag(self.finding(error, advice, start), Some(self.node));
            let is_name = |finding: &Finding| finding.code == &CEL_UNKNOWN_NAME;
            let covers = |old: &&mut Finding| if is_name(&new) { old.message == new.message } else { !is_name(old) };
            let Some(old) = findings.iter_mut().find(covers) else {
                findings.push(new);
                continue;
            };
            if let ([fix], [again]) = (&mut old.fixes[..], &new.fixes[..])
                && fix.title == again.title
                && fix.edits.iter().all(|edit| again.edits.iter().all(|other| edit.span.end <= other.span.start))
            {
                fix.edits.extend(again.edits.iter().cloned());
            }
            old.related.push(Related { source: None, span: new.span, message: new.message });
        }
        findings
    }

    /// The type of the object that lacks a field, if that is the error.
    pub fn lacking_object(&self, error: &Error) -> Option<ShapeId> {
        let ErrorKind::UnknownField(object) = error.kind else { return None };
        let mut shapes = Vec::new();
        self.compilation.dependencies.locate(&self.environment, &mut shapes);
        *shapes.get(object.index())?
    }

    /// One error by itself.
    pub fn error(&self, error: &Error, start: &dyn Fn(&Error, &'static Code, String) -> Finding) -> Finding {
        self.finding(error, self.advise(error), start)
    }

    fn text(&self) -> &str {
        self.node.as_str().unwrap_or_default()
    }

    fn finding(
        &self,
        error: &Error,
        advice: Advice,
        start: &dyn Fn(&Error, &'static Code, String) -> Finding,
    ) -> Finding {
        let code = match error.kind {
            ErrorKind::Syntax | ErrorKind::Limit => &CEL_SYNTAX,
            ErrorKind::UnknownField(_) | ErrorKind::UnknownName(_) | ErrorKind::Unavailable { .. } => &CEL_UNKNOWN_NAME,
            ErrorKind::Type => &CEL_TYPE,
            ErrorKind::Constant | ErrorKind::Instantiation => &CEL_INVALID_CONSTANT,
        };
        let message = wording::shorten(advice.message.as_ref().unwrap_or(&error.message), 160);
        let mut finding = start(error, code, message).at(span_in(self.node, advice.range.clone()));
        finding.help = advice.help.map(|help| wording::shorten(&help, 300));
        finding.needs_whole = code != &CEL_SYNTAX;
        match advice.replacement {
            Some(new) => {
                let edits = edit::replace_in_string(self.node, advice.range, &new);
                finding.fix(format!("Change to {}", wording::code(&new)), advice.is_safe, edits)
            }
            None => finding,
        }
    }

    fn advise(&self, error: &Error) -> Advice {
        let (range, help, replacement) = (error.span.range(), error.help.clone(), error.replacement.clone());
        let advice = Advice { range, message: None, help, replacement, is_safe: false };
        match &error.kind {
            ErrorKind::UnknownName(known) if advice.help.is_none() => self.advise_on_name(known, advice),
            ErrorKind::Unavailable { function, library } => self.advise_on_library(function, *library, advice),
            _ if let Some(too_new) = &error.too_new => self.advise_on_pattern(too_new, advice),
            _ if let Some(object) = self.lacking_object(error) => self.advise_on_field(object, advice),
            _ => advice,
        }
    }

    fn advise_on_library(&self, function: &str, library: Library, advice: Advice) -> Advice {
        let Some(change) = added_by(library) else { return advice };
        let Range { start, end } = advice.range;
        let written = &self.text()[start..end];
        let subject = match library {
            Library::TwoVariableLoops => format!("`{written}` with two variables"),
            Library::ReservedWordFields => format!("`{written}` as the name of a field"),
            Library::OptMapOfInferredTypes => format!("`{written}` after a loop, `[]` or `optional.none()`"),
            _ => format!("`{function}`"),
        };
        let advice = Advice { message: Some(newer::needs(&subject, change)), ..advice };
        match (library, function) {
            (Library::ReservedWordFields, _) => advice.older_spelling(escape(written).unwrap_or_default().into_owned()),
            (_, "first") if self.text()[..start].ends_with('.') && self.text()[end..].starts_with("()") => {
                Advice { range: start - 1..end + 2, ..advice }.older_spelling("[?0]".to_owned())
            }
            (_, "sets.contains") => advice.help("every version accepts `second.all(item, item in first)`"),
            (_, "sets.intersects") => advice.help("every version accepts `first.exists(item, item in second)`"),
            (Library::TwoVariableLoops, _) => {
                advice.help("over a map, loop with the key alone, and read the value as `map[key]`")
            }
            _ => advice,
        }
    }

    fn advise_on_pattern(&self, too_new: &TooNew, advice: Advice) -> Advice {
        let advice = Advice { message: Some(newer::pattern_needs(too_new)), ..advice };
        let found = self.text()[advice.range.clone()].find(&too_new.written);
        let Some((offset, older)) = found.zip(too_new.older_spelling.clone()) else { return advice };
        let start = advice.range.start + offset;
        Advice { range: start..start + too_new.written.len(), ..advice }.older_spelling(older)
    }

    /// `known` are the variables or the functions that could stand there.
    fn advise_on_name(&self, known: &[String], advice: Advice) -> Advice {
        let (written, main) = (&self.text()[advice.range.clone()], self.dialect.main_variable);
        let is_variable = known.iter().any(|name| name == main);
        if is_variable
            && let Some(foreign) = self.dialect.foreign_names.iter().find(|foreign| foreign.names.contains(&written))
        {
            return Advice { replacement: foreign.meant.map(str::to_owned), ..advice }.help(foreign.help);
        }
        match wording::nearest(written, known.iter().map(String::as_str)) {
            Some(meant) => advice.meaning(meant),
            None if is_variable && !self.text()[advice.range.end..].starts_with('.') => {
                advice.help(format!("a string needs quotes, and a field starts with `{main}.`"))
            }
            None => advice,
        }
    }

    fn advise_on_field(&self, object: ShapeId, advice: Advice) -> Advice {
        let (shapes, start) = (self.environment.shapes, advice.range.start);
        let (written, rest) = (&self.text()[advice.range.clone()], &self.text()[start..]);
        let names = shapes.field_names(object);
        let is_visible = |name: &&str| shapes.field(object, name).is_some_and(|field| shapes.is_visible(field));
        let visible: Vec<&str> =
            names.iter().copied().filter(is_visible).filter(|name| escape(name).is_some()).collect();
        let plain = unescape(written).unwrap_or(written.into());
        let has_escapes = !shapes.is_named(object);

        let is_written_out = |name: &&&str| {
            let is_in_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
            name.len() >= written.len() && rest.strip_prefix(**name).is_some_and(|after| !after.starts_with(is_in_name))
        };
        if has_escapes && let Some(name) = visible.iter().filter(is_written_out).max_by_key(|name| name.len()) {
            let message = Some(format!("the field {} needs escaping in a rule", wording::code(name)));
            return Advice { range: start..start + name.len(), message, ..advice }
                .meaning(&escape(name).unwrap_or_default());
        }
        if names.contains(&&*plain) {
            if !has_escapes {
                return advice.meaning(&plain);
            }
            let message =
                Some(format!("rules cannot see {}, because its schema has no `type`", wording::code(written)));
            return Advice { message, ..advice }.help("the items of a list and the values of a map need one too");
        }
        let (narrow_type, narrow_help) = self.dialect.narrow_type;
        match wording::nearest(&plain, visible.iter().copied()) {
            Some(meant) if has_escapes => advice.meaning(&escape(meant).unwrap_or_default()),
            Some(meant) => advice.meaning(meant),
            None if object == narrow_type => advice.help(narrow_help),
            None if visible.is_empty() => advice.help("rules see only the fields that `properties` declares"),
            None => {
                advice.help(format!("expected {}", wording::either(visible.iter().map(|name| wording::code(name)))))
            }
        }
    }
}

struct Advice {
    range: Range<usize>,
    message: Option<String>,
    help: Option<String>,
    replacement: Option<String>,
    /// The replacement means just what was written.
    is_safe: bool,
}

impl Advice {
    fn older_spelling(self, spelling: String) -> Advice {
        let help = format!("every version accepts {}", wording::code(&spelling));
        Advice { replacement: Some(spelling), is_safe: true, ..self }.help(help)
    }

    fn help(self, help: impl Into<String>) -> Advice {
        Advice { help: Some(help.into()), ..self }
    }

    fn meaning(self, meant: &str) -> Advice {
        Advice { replacement: Some(meant.to_owned()), ..self }.help(format!("did you mean {}?", wording::code(meant)))
    }
}
