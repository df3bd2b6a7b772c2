//! A schema's `format`.

use crate::url::Url;
use crate::{NameRule, base64, codes, email, network, time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    #[default]
    Unset,
    /// Written, but no string format: `int32`, or a mistake.
    Other,
    Known(Known),
}

/// A place in the table of formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Known(u8);

/// The name, what it means with an example, and the test.
type Row = (&'static str, &'static str, fn(&str) -> bool);

static KNOWN: &[Row] = &[
    ("date-time", "a time like `2006-01-02T15:04:05Z`", time::is_date_time),
    ("date", "a date like `2006-01-02`", time::is_date),
    ("duration", "a duration like `1h30m`", |text| time::loose_duration(text).is_some()),
    ("byte", "base64", base64::is_one_line),
    ("uri", "a URI with a scheme or a leading slash", |text| Url::parse_request(text).is_ok()),
    ("email", "an email address", email::is_email),
    ("hostname", "a host name", network::is_hostname),
    ("ipv4", "an IPv4 address", network::is_ipv4),
    ("ipv6", "an IPv6 address", network::is_ipv6),
    ("cidr", "a CIDR range like `10.0.0.0/8`", network::is_cidr),
    ("mac", "a MAC address", network::is_mac),
    ("uuid", "a UUID", |text| codes::is_uuid(text, None)),
    ("uuid3", "a version 3 UUID", |text| codes::is_uuid(text, Some(3))),
    ("uuid4", "a version 4 UUID", |text| codes::is_uuid(text, Some(4))),
    ("uuid5", "a version 5 UUID", |text| codes::is_uuid(text, Some(5))),
    ("isbn", "an ISBN", |text| codes::is_isbn10(text) || codes::is_isbn13(text)),
    ("isbn10", "a 10-digit ISBN", codes::is_isbn10),
    ("isbn13", "a 13-digit ISBN", codes::is_isbn13),
    ("creditcard", "a credit card number", codes::is_credit_card),
    ("ssn", "a number like `123-45-6789`", codes::is_ssn),
    ("hexcolor", "a colour like `#ff8800`", codes::is_hex_color),
    ("rgbcolor", "a colour like `rgb(255, 136, 0)`", codes::is_rgb_color),
    ("bsonobjectid", "24 hex digits", |text| text.len() == 24 && crate::is_hex(text)),
    ("password", "a string", |_| true),
    ("k8s-short-name", "a DNS label", |text| NameRule::DnsLabel.accepts(text)),
    ("k8s-long-name", "a DNS subdomain", |text| NameRule::DnsSubdomain.accepts(text)),
];

impl Format {
    /// Dashes do not count; case does.
    pub fn named(name: &str) -> Format {
        let letters = |name: &'static str| name.bytes().filter(|&byte| byte != b'-');
        match KNOWN.iter().position(|row| name.bytes().filter(|&byte| byte != b'-').eq(letters(row.0))) {
            Some(index) => Format::Known(Known(index as u8)),
            None if name.is_empty() => Format::Unset,
            None => Format::Other,
        }
    }

    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        KNOWN.iter().map(|row| row.0)
    }

    /// The formats that every server enforces.
    pub fn enforced_names() -> impl Iterator<Item = &'static str> + Clone {
        Format::names().filter(|name| Format::named(name).is_enforced())
    }

    /// Every server enforces it.
    pub fn is_enforced(self) -> bool {
        self.row().is_some() && !self.is_kubernetes_name()
    }

    /// `k8s-short-name` or `k8s-long-name`, which only newer servers enforce.
    pub fn is_kubernetes_name(self) -> bool {
        self.name().starts_with("k8s-")
    }

    /// The usual spelling; empty unless it is known.
    pub fn name(self) -> &'static str {
        self.row().map_or("", |row| row.0)
    }

    /// For a message: "a UUID".
    pub fn meaning(self) -> &'static str {
        self.row().map_or("a string", |row| row.1)
    }

    pub fn accepts(self, text: &str) -> bool {
        self.row().is_none_or(|row| row.2(text))
    }

    fn row(self) -> Option<&'static Row> {
        if let Format::Known(Known(index)) = self { KNOWN.get(usize::from(index)) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_keep_the_servers_quirks() {
        let cases: &[(&str, &[&str], &[&str])] = &[
            (
                "hostname",
                &["a-kite", "a-", "a+b.example.com", "é.fr"],
                &["box-kite", "a.b", "a.com.", "-a.com", "1.2.3.4"],
            ),
            ("ipv4", &["010.0.0.1", "::ffff:1.2.3.4"], &["1.2.3", "256.1.1.1", "::1"]),
            ("ipv6", &["::1", "::ffff:1.2.3.4"], &["1.2.3.4", "fe80::1%eth0", "00001::"]),
            ("cidr", &["010.0.0.0/008", "::/128"], &["10.0.0.0/33", "10.0.0.0/+8", "10.0.0.0"]),
            ("mac", &["00:11:22:33:44:55", "0011.2233.4455"], &["00:11:22-33:44:55", "001122334455"]),
            ("byte", &["aGk=", "aGl="], &["", "aGk", "aG\nk="]),
            ("uri", &["/a", "a:b", "*", "https://[::1]:80/x#y"], &["", "a/b", "http://a b", "http://a:b", "/%zz"]),
            ("duration", &["wait 5 seconds please", "PT5M", "0", "-1.5h"], &["5 hrs", "1y", "", "5"]),
            (
                "datetime",
                &["2024-02-29t10:00:00+99:99", "2024-01-01T00:00:00.5Z"],
                &["2023-02-29T10:00:00Z", "2024-01-01T23:59:60Z"],
            ),
            ("email", &["a@b", "A B <a@b.c>", "\"a b\"@c (x)", "g: a@b;"], &["a", "a..b@c", "a@b, c@d", "g:;"]),
            ("uuid4", &["f47ac10b58cc-4372-A567-0e02b2c3d479"], &["f47ac10b-58cc-4372-c567-0e02b2c3d479"]),
            ("isbn", &["0-8044-2957-X", "978 0 306 40615 7"], &["0-8044-2957-1", "ééééé"]),
            ("creditcard", &["4111-1111-1111-1111"], &["4111111111111112", "2221000000000009"]),
            ("ssn", &["123-45 6789"], &["123456789"]),
            ("rgbcolor", &["rgb( 0,10 ,255)"], &["rgb(0,01,2)", "rgb(0,0,256)", "rgb(0,0)"]),
        ];
        for (name, good, bad) in cases {
            let format = Format::named(name);
            good.iter().for_each(|text| assert!(format.accepts(text), "{name} refuses {text}"));
            bad.iter().for_each(|text| assert!(!format.accepts(text), "{name} accepts {text}"));
        }
    }
}
