//! Strangers' text as Markdown that shows it as written: no HTML, no image, and no link that hides its target.

use std::fmt::Write;

use crdcheck_ide::Card;

pub fn card(card: &Card) -> String {
    let fence = fence(&card.title, 3);
    let mut text = format!("{fence}yaml\n{}\n{fence}\n", one_line(&card.title));
    if !card.description.is_empty() {
        let _ = write!(text, "\n{}\n", prose(&card.description));
    }
    if !card.facts.is_empty() {
        text += "\n---\n\n";
    }
    for fact in &card.facts {
        let _ = writeln!(text, "- {}: {}", escape(&one_line(&fact.label)), code(&fact.value));
    }
    text
}

/// Keeps paragraphs, lists, simple code spans and bare web addresses.
pub fn prose(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len() + text.len() / 8);
    for line in text.trim().replace("\r\n", "\n").split(['\n', '\r']) {
        // Indentation would start a code block, and a row of dashes would make a heading.
        let mut rest = line.trim();
        if rest.starts_with(['=', '-']) && rest.chars().all(|c| matches!(c, '=' | '-' | ' ')) {
            markdown.push('\\');
        } else if let Some(item) = rest.strip_prefix("* ") {
            markdown += "- ";
            rest = item.trim_start();
        }
        while let Some((before, span, after)) = code_span(rest) {
            let _ = write!(markdown, "{}`{span}`", words(before));
            rest = after;
        }
        markdown += &words(rest);
        markdown.push('\n');
    }
    markdown.pop();
    markdown
}

/// The first code span, if it would be harmless even where a renderer did not take it for one.
fn code_span(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('`')?;
    let (span, after) = rest.split_once('`')?;
    let is_harmless = !span.is_empty() && !span.contains(['<', '\\', '|', ':']) && !span.contains("](");
    (is_harmless && !after.starts_with('`')).then_some((before, span, after))
}

fn words(text: &str) -> String {
    let word = |word: &str| {
        let address = word.trim_end_matches([' ', '.', ',', ')']);
        let is_plain = address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/:.-_#?=&%+~".contains(&byte));
        if is_plain && (address.starts_with("https://") || address.starts_with("http://")) {
            format!("<{address}>{}", escape(&word[address.len()..]))
        } else {
            escape(word)
        }
    };
    text.split_inclusive(' ').map(word).collect()
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars().filter(|c| !c.is_control() || *c == '\t') {
        if matches!(c, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '$') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn code(text: &str) -> String {
    let fence = fence(text, 1);
    let padding = if fence.len() > 1 || text.trim().is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", one_line(text))
}

/// More backticks than any run of them in the text.
fn fence(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

fn one_line(text: &str) -> String {
    text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_plain_writing_is_kept() {
        assert_eq!(prose("<img src=x> ![a](http://x/y)"), r"\<img src=x\> !\[a\](http://x/y)");
        assert_eq!(prose("[run](command:x) `<b>`"), r"\[run\](command:x) \`\<b\>\`");
        assert_eq!(prose("Set `max_age`. See https://k8s.io/a_b."), "Set `max_age`. See <https://k8s.io/a_b>.");
        assert_eq!(prose("One\n---\n\n    * item"), "One\n\\---\n\n- item");
        assert_eq!(code("a ` b\n\n<i>"), "`` a ` b <i> ``");
    }
}
