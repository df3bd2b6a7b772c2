//! URLs as Go's `net/url` reads them, which is laxer than the URL standard and normalises nothing.

use std::net::Ipv6Addr;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Url {
    /// In lower case.
    pub scheme: String,
    /// What follows a scheme without a slash, as in `mailto:x`.
    pub opaque: String,
    /// As written, without the `@`.
    pub user: Option<String>,
    /// Decoded, with its port.
    pub host: String,
    /// As written.
    pub path: String,
    /// As written; `None` without a `?`.
    pub query: Option<String>,
    /// As written.
    pub fragment: String,
}

type Problem = &'static str;

/// What a host may have in square brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    Ipv6Address,
    /// As in older releases of Go.
    Anything,
}

impl Url {
    /// Any URL, relative ones too.
    pub fn parse(text: &str) -> Result<Url, Problem> {
        Url::parse_with(text, Brackets::Ipv6Address)
    }

    pub fn parse_with(text: &str, brackets: Brackets) -> Result<Url, Problem> {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        percent_decode(fragment)?;
        Ok(Url { fragment: fragment.to_owned(), ..Url::read(text, false, brackets)? })
    }

    /// The target of an HTTP request: it has a scheme or starts with a slash, and `#` is nothing special.
    pub fn parse_request(text: &str) -> Result<Url, Problem> {
        Url::parse_request_with(text, Brackets::Ipv6Address)
    }

    pub fn parse_request_with(text: &str, brackets: Brackets) -> Result<Url, Problem> {
        Url::read(text, true, brackets)
    }

    fn read(text: &str, is_request: bool, brackets: Brackets) -> Result<Url, Problem> {
        if text.bytes().any(|byte| byte.is_ascii_control()) {
            return Err("it holds a control character");
        }
        let (scheme, rest) = split_scheme(text)?;
        let (mut rest, query) = rest.split_once('?').map_or((rest, None), |(rest, query)| (rest, Some(query)));
        let mut url = Url { scheme: scheme.to_ascii_lowercase(), query: query.map(str::to_owned), ..Url::default() };
        if !rest.starts_with('/') && text != "*" {
            if !scheme.is_empty() {
                return Ok(Url { opaque: rest.to_owned(), ..url });
            } else if is_request {
                return Err("it has neither a scheme nor a leading slash");
            } else if rest.split('/').next().is_some_and(|first| first.contains(':')) {
                return Err("its scheme is malformed");
            }
        }
        let may_have_host = !scheme.is_empty() || !(is_request || rest.starts_with("///"));
        if may_have_host && let Some(tail) = rest.strip_prefix("//") {
            let authority;
            (authority, rest) = tail.split_at(tail.find('/').unwrap_or(tail.len()));
            let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
            url.host = read_host(host, brackets)?;
            url.user = user.map(read_user).transpose()?;
        }
        percent_decode(rest)?;
        Ok(Url { path: rest.to_owned(), ..url })
    }
}

pub fn percent_decode(text: &str) -> Result<Vec<u8>, Problem> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(escaped_byte(piece)?);
        bytes.extend(&piece.as_bytes()[2..]);
    }
    Ok(bytes)
}

fn escaped_byte(after_percent: &str) -> Result<u8, Problem> {
    let digits = after_percent.get(..2).filter(|digits| crate::is_hex(digits));
    digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).ok_or("a `%` is not followed by two hex digits")
}

fn split_scheme(text: &str) -> Result<(&str, &str), Problem> {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    match text.split_once(':') {
        Some(("", _)) => Err("its scheme is missing"),
        Some((scheme, rest)) if is_scheme(scheme) => Ok((scheme, rest)),
        _ => Ok(("", text)),
    }
}

fn read_user(user: &str) -> Result<String, Problem> {
    if !user.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%@".contains(&byte)) {
        return Err("its user name holds a character that needs escaping");
    }
    percent_decode(user).map(|_| user.to_owned())
}

fn read_host(host: &str, brackets: Brackets) -> Result<String, Problem> {
    let check_port = |port: &str| match port.strip_prefix(':') {
        None if port.is_empty() => Ok(()),
        Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => Ok(()),
        _ => Err("its port is not a number"),
    };
    let literal = match brackets {
        Brackets::Ipv6Address => host.rsplit_once('[').map(|(_, literal)| literal),
        Brackets::Anything => host.strip_prefix('['),
    };
    let Some(literal) = literal else {
        check_port(host.rfind(':').map_or("", |at| &host[at..]))?;
        return decode_host(host, |byte| !byte.is_ascii());
    };
    let (literal, port) = literal.rsplit_once(']').ok_or("its host lacks a `]`")?;
    check_port(port)?;
    let (address, zone) = literal.split_at(literal.find("%25").unwrap_or(literal.len()));
    if brackets == Brackets::Ipv6Address && (address.parse::<Ipv6Addr>().is_err() || zone == "%25") {
        return Err("its host in brackets is no IPv6 address");
    }
    let address = decode_host(address, |byte| !byte.is_ascii())?;
    Ok(format!("[{address}{}]{port}", decode_host(zone, |byte| byte == b' ' || is_host_byte(byte))?))
}

fn is_host_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.~!$&'()*+,;=:[]<>\"".contains(&byte)
}

fn decode_host(text: &str, may_be_escaped: fn(u8) -> bool) -> Result<String, Problem> {
    let mut escapes = text.split('%').skip(1).map(escaped_byte);
    let is_sound = text.bytes().all(|byte| is_host_byte(byte) || byte == b'%' || !byte.is_ascii())
        && escapes.all(|byte| byte.is_ok_and(|byte| byte == b'%' || may_be_escaped(byte)));
    if !is_sound {
        return Err("its host holds a character that is not allowed");
    }
    Ok(String::from_utf8_lossy(&percent_decode(text)?).into_owned())
}
