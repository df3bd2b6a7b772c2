//! URLs.

use crdcheck_formats::url::{Url, percent_decode};

use super::is_not;
use crate::eval::{Answer, Machine, Value, no_overload};
use crate::functions::Function;

pub(crate) struct UrlParts<'a> {
    /// All of it in a normal form, for `==`.
    pub text: &'a str,
    scheme: &'a str,
    host: &'a str,
    path: &'a str,
    query: &'a str,
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    Ok(match (function, args) {
        (F::IsUrl, [Value::String(text)]) => {
            machine.work(text.len() / 4)?;
            Value::Bool(Url::parse_request_with(text, machine.language.brackets()).is_ok())
        }
        (F::ToUrl, [Value::String(text)]) => return read(machine, text),
        (F::GetScheme, [Value::Url(url)]) => Value::String(url.scheme),
        (F::GetHost, [Value::Url(url)]) => Value::String(url.host),
        (F::GetHostname, [Value::Url(url)]) => Value::String(name_and_port(url.host).0),
        (F::GetPort, [Value::Url(url)]) => Value::String(name_and_port(url.host).1),
        (F::GetEscapedPath, [Value::Url(url)]) => Value::String(url.path),
        (F::GetQuery, [Value::Url(url)]) => return query(machine, url.query),
        _ => return Err(no_overload(function, args)),
    })
}

fn read<'a>(machine: &mut Machine<'a>, text: &str) -> Answer<'a> {
    let brackets = machine.language.brackets();
    let url = Url::parse_request_with(text, brackets).and_then(|_| Url::parse_with(text, brackets));
    let url = url.map_err(|problem| is_not(text, &format!("a URL: {problem}")))?;
    machine.reserve(text.len() * 8)?;
    let path = if url.path == "*" { url.path.clone() } else { escaped(&url.path, b"") };
    let has_slashes = text.split_once(':').is_some_and(|(_, rest)| rest.starts_with("//")) && !path.is_empty();
    let whole: [&str; _] = [
        &url.scheme,
        &url.opaque,
        if has_slashes && !url.scheme.is_empty() { "//" } else { "" },
        &url.user.as_ref().map(|user| lossy(user) + "@").unwrap_or_default(),
        &url.host,
        &path,
        &url.query.as_ref().map(|query| format!("?{query}")).unwrap_or_default(),
        &escaped(&url.fragment, b"?!()*"),
    ];
    let keep = |text: &str| &*machine.arena.alloc_str(text);
    Ok(Value::Url(machine.arena.alloc(UrlParts {
        text: keep(&whole.join("\n")),
        scheme: keep(&url.scheme),
        host: keep(&url.host),
        path: keep(&path),
        query: keep(url.query.as_deref().unwrap_or_default()),
    })))
}

fn lossy(text: &str) -> String {
    String::from_utf8_lossy(&percent_decode(text).unwrap_or_default()).into_owned()
}

/// As written if that is a valid encoding; otherwise decoded and encoded afresh.
fn escaped(written: &str, also_plain: &[u8]) -> String {
    let is_plain =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(byte) || also_plain.contains(byte);
    if written.bytes().all(|byte| is_plain(&byte) || b"!'()*[]%".contains(&byte)) {
        return written.to_owned();
    }
    let encoded = |byte: &u8| if is_plain(byte) { char::from(*byte).to_string() } else { format!("%{byte:02X}") };
    percent_decode(written).unwrap_or_default().iter().map(encoded).collect()
}

fn name_and_port(host: &str) -> (&str, &str) {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
    let (name, port) = with_port.unwrap_or((host, ""));
    (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
}

/// A pair with a `;` or a bad escape is left out.
fn query<'a>(machine: &mut Machine<'a>, query: &str) -> Answer<'a> {
    machine.reserve(query.len() * size_of::<Value>())?;
    let arena = machine.arena;
    let decode = |text: &str| {
        let bytes = percent_decode(&text.replace('+', " ")).ok()?;
        Some(&*arena.alloc_str(&String::from_utf8_lossy(&bytes)))
    };
    let mut parameters: Vec<(&str, Vec<Value>)> = Vec::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let Some((key, value)) = decode(key).zip(decode(value).map(Value::String)) else { continue };
        machine.work(parameters.len())?;
        match parameters.iter_mut().find(|known| known.0 == key) {
            Some((_, values)) => values.push(value),
            None => parameters.push((key, vec![value])),
        }
    }
    let entries =
        parameters.iter().map(|(key, values)| (Value::String(key), Value::List(arena.alloc_slice_copy(values))));
    Ok(Value::Map(arena.alloc_slice_fill_iter(entries)))
}
