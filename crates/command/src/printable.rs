//! Text from strangers' files, made safe for a terminal and for a CI log.

use crdcheck_core::yaml::{is_invisible, reorders_text};

/// CI runners obey these anywhere in a line.
const RUNNER_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// One line, with a visible stand-in for each character that could steer its reader or hide from them.
pub fn line(text: &str) -> String {
    with_stand_ins(text, |c| is_unprintable(c) && c != '\t')
}

/// The same for several lines.
pub fn lines(text: &str) -> String {
    with_stand_ins(text, |c| is_unprintable(c) && !matches!(c, '\t' | '\n'))
}

/// A line of a patch, which does not apply once it is changed. So a byte order mark or an emoji's joiner stays.
pub fn line_of_patch(text: &str) -> String {
    with_stand_ins(text, |c| is_steering(c) && c != '\t')
}

/// A line of YAML that crdcheck wrote, with the same meaning. Such characters stand only in double quotes there.
pub fn line_of_yaml(text: &str) -> String {
    let escaped = replaced(text, |c| is_invisible(c) && c > '\u{ffff}', |c| format!("\\U{:08x}", c as u32));
    line(&escaped)
}

/// JSON with the same meaning, in which such characters are escapes.
pub fn json(text: &str) -> String {
    let escape = |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    disarmed(replaced(text, is_unprintable, escape), "\\u0023")
}

fn with_stand_ins(text: &str, needs_one: impl Fn(char) -> bool) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let stand_in = |c: char| match char::from_u32(CONTROL_PICTURES + c as u32) {
        Some(picture) if c < ' ' => picture.to_string(),
        _ => c.escape_unicode().to_string(),
    };
    disarmed(replaced(text, needs_one, stand_in), "＃")
}

fn replaced(text: &str, is_replaced: impl Fn(char) -> bool, replacement: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_replaced(c) {
            safe += &replacement(c);
        } else {
            safe.push(c);
        }
    }
    safe
}

fn is_unprintable(c: char) -> bool {
    is_steering(c) || is_invisible(c)
}

/// Control characters, line separators, and marks that reorder text.
fn is_steering(c: char) -> bool {
    c.is_control() || reorders_text(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

fn disarmed(text: String, hash: &str) -> String {
    RUNNER_COMMANDS.iter().fold(text, |text, command| {
        if text.contains(command) { text.replace(command, &format!("#{hash}{}", &command[2..])) } else { text }
    })
}
