//! Snippets in the style of rustc.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Snippet};
use crdcheck_core::{Finding, Severity, Source, Span};

use crate::printable;
use crate::setup::Names;

/// A line that is longer is shown only around its mark: one line can be a whole file.
const MAX_LINE: usize = 130;
const LEAD_IN: usize = 30;
const MAX_MARK: usize = 70;
/// Places that lie within this many lines share a snippet.
const NEARBY: usize = 12;
const MAX_RELATED: usize = 6;

struct Mark<'a> {
    span: Span,
    /// Only related places have one.
    label: Option<&'a str>,
}

pub fn render(names: &Names, has_color: bool, source: &Source, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut marks = vec![Mark { span: finding.span, label: None }];
    let (mut elsewhere, mut excerpts) = (Vec::new(), Excerpts { names, places: Vec::new() });
    for related in finding.related.iter().take(MAX_RELATED) {
        let other = related.source.as_deref().unwrap_or(source);
        if std::ptr::eq(other, source) && are_near(source, finding.span, related.span) {
            marks.push(Mark { span: related.span, label: Some(&related.message) });
        } else {
            let title = Level::NOTE.secondary_title(printable::line(&related.message));
            elsewhere.push(title.element(excerpts.of(other, &[Mark { span: related.span, label: Some("") }])));
        }
    }

    let title = level.primary_title(printable::line(&finding.message)).id(finding.code.name);
    let mut group = Group::with_title(title).element(excerpts.of(source, &marks));
    if finding.related.len() > MAX_RELATED {
        let more = finding.related.len() - MAX_RELATED;
        group = group.element(Level::NOTE.message(format!("--format json lists {more} more related places")));
    }
    group = group.elements(finding.help.iter().map(|help| Level::HELP.message(printable::line(help))));
    group = group.elements(finding.fixes.iter().map(|fix| {
        Level::HELP.with_name(if fix.safe { "fix" } else { "unsafe fix" }).message(printable::line(&fix.title))
    }));
    elsewhere.insert(0, group);
    let style = if has_color { annotate_snippets::Renderer::styled() } else { annotate_snippets::Renderer::plain() };
    // Lines are cut already.
    let text = style.term_width(8 * MAX_LINE).render(&elsewhere) + "\n\n";
    excerpts.places.iter().fold(text, |text, (in_excerpt, in_file)| text.replacen(in_excerpt, in_file, 1))
}

fn are_near(source: &Source, a: Span, b: Span) -> bool {
    let (a, b) = (source.line_of(a.start), source.line_of(b.start));
    a.abs_diff(b) <= NEARBY && (a.min(b)..=a.max(b)).all(|line| line_range(source, line).len() <= MAX_LINE)
}

fn line_range(source: &Source, line: usize) -> Range<usize> {
    source.line_span(line).map_or(0..0, |span| span.start as usize..span.end as usize)
}

struct Excerpts<'a> {
    names: &'a Names,
    /// The library counts a heading's column in the excerpt, which may be cut. Each is here with its true form.
    places: Vec<(String, String)>,
}

impl Excerpts<'_> {
    /// The lines that hold the marks, under the place of the first. A mark ends with its first line.
    fn of<'a>(&mut self, source: &Source, marks: &[Mark]) -> Snippet<'a, Annotation<'a>> {
        let lines = marks.iter().map(|mark| source.line_of(mark.span.start));
        let (first, last) = (lines.clone().min().unwrap_or(0), lines.max().unwrap_or(0));
        let (mut shown, mut annotations, mut column) = (String::new(), Vec::new(), 1);
        for line in first..=last {
            let whole = line_range(source, line);
            let window = window(source.text(), whole.clone(), marks[0].span.start as usize);
            let (before, after) =
                (if window.start > whole.start { "…" } else { "" }, if window.end < whole.end { "…" } else { "" });
            shown += before;
            let visible = |end: usize| printable::line(&source.text()[window.start..end]);
            let offset = |at: usize| {
                shown.len() + visible(source.text().floor_char_boundary(at).clamp(window.start, window.end)).len()
            };
            if line == source.line_of(marks[0].span.start) {
                let start =
                    source.text().floor_char_boundary(marks[0].span.start as usize).clamp(window.start, window.end);
                column += before.chars().count() + visible(start).chars().count();
            }
            for mark in marks.iter().filter(|mark| source.line_of(mark.span.start) == line) {
                let kind = if mark.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
                let label = mark.label.filter(|label| !label.is_empty()).map(printable::line);
                annotations.push((kind, offset(mark.span.start as usize)..offset(mark.span.end as usize), label));
            }
            shown.extend([&visible(window.end), after, "\n"]);
        }
        let (position, path) = (source.position(marks[0].span.start), printable::line(self.names.shown(&source.name)));
        let place = |column| format!("{path}:{}:{column}\n", position.line);
        self.places.push((place(column), place(position.column as usize)));
        // A runner command that straddles the edge of a mark moves that edge.
        let snapped = |range: Range<usize>| shown.floor_char_boundary(range.start)..shown.ceil_char_boundary(range.end);
        let annotations: Vec<_> =
            annotations.into_iter().map(|(kind, range, label)| kind.span(snapped(range)).label(label)).collect();
        Snippet::source(shown).path(path).line_start(first + 1).annotations(annotations)
    }
}

/// The part of a line to show.
fn window(text: &str, line: Range<usize>, focus: usize) -> Range<usize> {
    if line.len() <= MAX_LINE {
        return line;
    }
    let focus = focus.clamp(line.start, line.end);
    let start =
        if focus - line.start + MAX_MARK <= MAX_LINE { line.start } else { (focus - LEAD_IN).min(line.end - MAX_LINE) };
    text.floor_char_boundary(start)..text.floor_char_boundary(line.end.min(start + MAX_LINE))
}
