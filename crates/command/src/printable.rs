//! Text from strangers' files, made safe for a terminal and for a CI log.

/// CI runners obey these anywhere in a line.
const RUNNER_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// One line, with a visible stand-in for each character that could steer its reader. The count of characters is kept.
pub fn line(text: &str) -> String {
    replaced(text, |c| c == '\t')
}

/// The same for several lines.
pub fn lines(text: &str) -> String {
    replaced(text, |c| matches!(c, '\t' | '\n'))
}

fn replaced(text: &str, is_kept: fn(char) -> bool) -> String {
    let visible = text.chars().map(|c| match c {
        _ if is_kept(c) || !is_steering(c) => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    });
    disarmed(visible.collect(), "＃")
}

/// JSON with the same meaning, in which such characters are escapes.
pub fn json(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_steering(c) {
            safe += &format!("\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
    }
    disarmed(safe, "\\u0023")
}

/// Control characters, line separators, and marks that reorder text.
fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn disarmed(text: String, hash: &str) -> String {
    RUNNER_COMMANDS.iter().fold(text, |text, command| {
        if text.contains(command) { text.replace(command, &format!("#{hash}{}", &command[2..])) } else { text }
    })
}
