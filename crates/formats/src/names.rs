//! The rules for names of objects, labels and the like.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRule {
    /// RFC 1123: `my-name`, `123-abc`.
    DnsLabel,
    /// RFC 1035: the same, starting with a letter.
    Dns1035Label,
    /// `example.com`.
    DnsSubdomain,
    /// A label's key: `example.com/My_Name`.
    Qualified,
    LabelValue,
    /// Anything that fits between two slashes of a URL.
    PathSegment,
}

impl NameRule {
    pub fn accepts(self, name: &str) -> bool {
        self.problem(name).is_none()
    }

    /// What is wrong with a name, as the end of a sentence about it.
    pub fn problem(self, name: &str) -> Option<&'static str> {
        match self {
            NameRule::DnsLabel => DNS_LABEL.problem(name),
            NameRule::Dns1035Label if name.starts_with(|c: char| c.is_ascii_digit()) => {
                Some("must start with a letter")
            }
            NameRule::Dns1035Label => DNS_LABEL.problem(name),
            NameRule::DnsSubdomain => DNS_SUBDOMAIN.problem(name).or_else(|| {
                let is_sound = name.split('.').all(has_plain_ends);
                (!is_sound).then_some("must have a letter or digit on each side of a dot")
            }),
            NameRule::Qualified => match name.split_once('/') {
                Some((prefix, _)) if !NameRule::DnsSubdomain.accepts(prefix) => {
                    Some("must have a lower-case domain name before its `/`")
                }
                Some((_, rest)) if rest.contains('/') => Some("may hold only one `/`"),
                Some((_, rest)) => LABEL_PART.problem(rest),
                None => LABEL_PART.problem(name),
            },
            NameRule::LabelValue if name.is_empty() => None,
            NameRule::LabelValue => LABEL_PART.problem(name),
            NameRule::PathSegment if matches!(name, "." | "..") => Some("must not be `.` or `..`"),
            NameRule::PathSegment => name.contains(['/', '%']).then_some("must not hold `/` or `%`"),
        }
    }

    /// The same for the start of a name, as in `generateName`.
    pub fn prefix_problem(self, prefix: &str) -> Option<&'static str> {
        match (self, prefix.strip_suffix('-')) {
            (NameRule::PathSegment, _) => self.problem(&format!("{prefix}a")),
            // The server masks the final dash together with the byte before it.
            (_, Some(stem)) if !stem.is_empty() => {
                self.problem(&format!("{}a", String::from_utf8_lossy(&stem.as_bytes()[..stem.len() - 1])))
            }
            _ => self.problem(prefix),
        }
    }
}

struct Alphabet {
    allows: fn(u8) -> bool,
    stray: &'static str,
    max_length: usize,
    too_long: &'static str,
}

const DNS_LABEL: Alphabet = Alphabet {
    allows: |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'),
    stray: "may hold only lower-case letters, digits and `-`",
    max_length: 63,
    too_long: "may have at most 63 characters",
};

const DNS_SUBDOMAIN: Alphabet = Alphabet {
    allows: |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'),
    stray: "may hold only lower-case letters, digits, `-` and `.`",
    max_length: 253,
    too_long: "may have at most 253 characters",
};

const LABEL_PART: Alphabet = Alphabet {
    allows: |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'),
    stray: "may hold only letters, digits, `-`, `_` and `.`",
    ..DNS_LABEL
};

impl Alphabet {
    #[inline(always)]
    fn problem(&self, name: &str) -> Option<&'static str> {
        if name.is_empty() {
            Some("must not be empty")
        } else if !name.bytes().all(self.allows) {
            Some(self.stray)
        } else if name.len() > self.max_length {
            Some(self.too_long)
        } else {
            (!has_plain_ends(name)).then_some("must start and end with a letter or digit")
        }
    }
}

fn has_plain_ends(name: &str) -> bool {
    [name.bytes().next(), name.bytes().next_back()]
        .iter()
        .all(|end| end.is_some_and(|byte| byte.is_ascii_alphanumeric()))
}
