//! Named formats: `format.dns1123Label().validate(self)`.
//!
//! `validate` gives as many complaints as the server does, in our own words.

use crdcheck_formats::url::Url;
use crdcheck_formats::{Format, NameRule};

use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;
use crate::language::Language;

const PLAIN_ENDS: &str = "must start and end with a letter or digit";

/// The length of pattern that the server charges a format for.
pub(crate) fn weight(format: Function) -> u64 {
    match format {
        Function::DnsSubdomain | Function::DnsSubdomainPrefix | Function::QualifiedName => 60,
        Function::LabelValue => 40,
        Function::Uri => 1103,
        Function::Uuid => 70,
        Function::Base64 => 84,
        Function::Date | Function::DateTime => 71,
        _ => 30,
    }
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    match (function, args) {
        (_, []) if function.is_named_format() => Ok(Value::Format(function)),
        (Function::FormatNamed, [Value::String(name)]) => {
            let format = Function::within("format", name).filter(|format| format.is_named_format());
            Ok(format.map_or(Value::Optional(None), |format| machine.some(Value::Format(format))))
        }
        (Function::Validate, &[Value::Format(format), Value::String(text)]) => {
            let complaints = complaints(format, text, machine.language);
            if complaints.is_empty() {
                return Ok(Value::Optional(None));
            }
            let complaints: Vec<Value> =
                complaints.iter().map(|it| Value::String(machine.arena.alloc_str(it))).collect();
            machine.list(&complaints).map(|list| machine.some(list))
        }
        _ => Err(no_overload(function, args)),
    }
}

fn complaints(format: Function, text: &str, language: Language) -> Vec<String> {
    use Function as F;
    // A prefix may end in a dash. The server replaces it, and the byte before it, with a letter.
    let completed = match text.strip_suffix('-').filter(|rest| !rest.is_empty()) {
        Some(rest) => String::from_utf8_lossy(&rest.as_bytes()[..rest.len() - 1]).into_owned() + "a",
        None => text.to_owned(),
    };
    match format {
        F::DnsLabel => name(NameRule::DnsLabel, text),
        F::DnsSubdomain => name(NameRule::DnsSubdomain, text),
        F::LetterLabel => name(NameRule::Dns1035Label, text),
        F::DnsLabelPrefix => name(NameRule::DnsLabel, &completed),
        F::DnsSubdomainPrefix => name(NameRule::DnsSubdomain, &completed),
        F::LetterLabelPrefix => name(NameRule::Dns1035Label, &completed),
        F::LabelValue => name(NameRule::LabelValue, text),
        F::QualifiedName => qualified_name(text),
        F::Uri if Url::parse_request_with(text, language.brackets()).is_ok() => Vec::new(),
        _ => {
            let format = Format::named(format.name().trim_start_matches("format."));
            Vec::from_iter((!format.accepts(text)).then(|| format!("must be {}", format.meaning())))
        }
    }
}

/// The length and the spelling are judged apart.
fn name(rule: NameRule, text: &str) -> Vec<String> {
    let limit = if rule == NameRule::DnsSubdomain { 253 } else { 63 };
    let too_long = (text.len() > limit).then(|| format!("may have at most {limit} characters"));
    let spelling = match rule.problem(text) {
        // The characters are fine, and the rule has stopped short of the ends.
        problem if problem.is_some() && problem == too_long.as_deref() => {
            let is_edge = |it: char| !it.is_ascii_alphanumeric();
            let mut parts = text.split(|it| it == '.' && rule == NameRule::DnsSubdomain);
            let is_unsound = parts.any(|part| part.is_empty() || part.starts_with(is_edge) || part.ends_with(is_edge));
            is_unsound.then_some(PLAIN_ENDS)
        }
        problem => problem,
    };
    too_long.into_iter().chain(spelling.map(str::to_owned)).collect()
}

fn qualified_name(text: &str) -> Vec<String> {
    let (prefix, local) = text.split_once('/').map_or((None, text), |(prefix, local)| (Some(prefix), local));
    if local.contains('/') {
        return vec!["may hold only one `/`".to_owned()];
    }
    let of_prefix = prefix.map(|prefix| name(NameRule::DnsSubdomain, prefix)).unwrap_or_default();
    let of_name = match local {
        "" => vec!["must not be empty".to_owned(), PLAIN_ENDS.to_owned()],
        _ => name(NameRule::LabelValue, local),
    };
    let about = |part: &'static str| move |complaint: String| format!("the {part} {complaint}");
    of_prefix.into_iter().map(about("prefix")).chain(of_name.into_iter().map(about("name"))).collect()
}
