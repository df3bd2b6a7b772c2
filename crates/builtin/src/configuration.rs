//! ConfigMap, Secret, ServiceAccount and Namespace. No message shows a value of a Secret.

use crdcheck_diagnostics::Reason;
use crdcheck_formats::base64;
use serde::de::IgnoredAny;

use super::vocabulary::Field;
use super::vocabulary::codes::{DEPRECATED_FIELD, DOUBTFUL_VALUE, INVALID_VALUE, MALFORMED_VALUE};
use super::vocabulary::grammar::{data_key, label_value, qualified_name, unless};
use crdcheck_checks::metadata::INVALID_NAME;
use crdcheck_checks::metadata::STANDARD_FINALIZERS;

const MAX_BYTES: usize = 1024 * 1024;

pub fn check_config_map(map: Field) {
    let (text, binary) = (map.get("data"), map.get("binaryData"));
    let mut size = 0;
    for entry in text.entries() {
        entry.key_matches(data_key);
        size += entry.str().len();
    }
    for entry in binary.entries() {
        entry.key_matches(data_key);
        size += decoded_length(entry);
        let twin = text.key(entry.name());
        twin.if_set().conflicts("is a key of `binaryData` too").on_key().related(entry, "the other value");
    }
    check_size(if text.is_set() { text } else { binary }.reported_at(map.key("")), size);
    if is_sealed(map) {
        text.immutable().reason(Reason::Forbidden);
        binary.strictly_immutable().reason(Reason::Forbidden);
    }
}

/// Never more than the true length.
fn decoded_length(entry: Field) -> usize {
    entry.str().bytes().filter(|byte| !matches!(byte, b'=' | b'\n' | b'\r')).count() * 3 / 4
}

fn check_size(data: Field, size: usize) {
    if size > MAX_BYTES {
        data.refuse(&INVALID_VALUE, Reason::TooLong, &format!("may hold 1 MiB in all; found {size} bytes"));
    }
}

/// The stored object is `immutable`, and must stay so.
fn is_sealed(object: Field) -> bool {
    let flag = object.get("immutable");
    flag.when(flag.stored().is_true()).immutable().reason(Reason::Forbidden);
    flag.stored().is_true()
}

/// The two maps of a Secret, which the server merges.
#[derive(Clone, Copy)]
struct SecretData<'a> {
    encoded: Field<'a>,
    plain: Field<'a>,
}

impl<'a> SecretData<'a> {
    fn of(secret: Field<'a>) -> Self {
        let encoded = secret.get("data");
        SecretData { encoded, plain: secret.get("stringData").reported_at(encoded) }
    }

    /// Those of `stringData` come first.
    fn entries(self) -> impl Iterator<Item = Field<'a>> {
        self.plain
            .entries()
            .chain(self.encoded.entries().filter(move |entry| !is_written(self.plain.key(entry.name()))))
    }

    /// Where a key is written or, if it is not, where it would be.
    fn entry(self, key: &'a str) -> Field<'a> {
        let is_plain = is_written(self.plain.key(key)) || !is_written(self.encoded);
        if is_plain { self.plain.key(key) } else { self.encoded.key(key) }
    }

    fn bytes(self, key: &'a str) -> Option<Vec<u8>> {
        let (plain, encoded) = (self.plain.key(key), self.encoded.key(key));
        if is_written(plain) {
            Some(plain.str().into())
        } else if encoded.items().next().is_some() {
            Some(encoded.items().map(|byte| byte.int().unwrap_or(0) as u8).collect())
        } else if is_written(encoded) {
            base64::decode(encoded.str())
        } else {
            None
        }
    }
}

/// A null value is an empty one under its key.
fn is_written(entry: Field) -> bool {
    entry.path().id.is_some()
}

pub fn check_secret(secret: Field) {
    let (data, kind) = (SecretData::of(secret), secret.get("type"));
    let mut size = 0;
    for (index, entry) in data.entries().enumerate() {
        entry.key_matches(data_key);
        size += if index < data.plain.len() { entry.str().len() } else { decoded_length(entry) };
    }
    check_size(if data.encoded.is_set() { data.encoded } else { data.plain }, size);
    check_secret_type(secret, data);

    if secret.is_update() && kind.str_or("Opaque") != kind.stored().str_or("Opaque") {
        kind.cannot_change("cannot change in an update");
    }
    if is_sealed(secret) {
        let old = SecretData::of(secret.stored());
        let mut keys = data.entries().chain(old.entries()).map(Field::name);
        if let Some(key) = keys.find(|key| data.bytes(key) != old.bytes(key)) {
            let entry = data.entry(key).reported_at(data.encoded);
            entry
                .cannot_change("cannot change, since the stored Secret is `immutable`")
                .on_key()
                .reason(Reason::Forbidden);
        } else if data.entries().next().is_none() {
            data.encoded.strictly_immutable().reason(Reason::Forbidden);
        }
    }
}

fn check_secret_type<'a>(secret: Field<'a>, data: SecretData<'a>) {
    const WHY: &str = "in a Secret of this `type`";
    let require = |key| data.entry(key).when(!is_written(data.entry(key))).missing(WHY);
    match secret.get("type").str().strip_prefix("kubernetes.io/").unwrap_or_default() {
        "service-account-token" => {
            let account = secret.get("metadata").get("annotations").key("kubernetes.io/service-account.name");
            account.when(account.is_empty()).missing(WHY);
        }
        kind @ ("dockercfg" | "dockerconfigjson") => {
            let key = if kind == "dockercfg" { ".dockercfg" } else { ".dockerconfigjson" };
            require(key);
            if data.bytes(key).is_some_and(|bytes| !is_json_object(&bytes)) {
                data.entry(key).error(&MALFORMED_VALUE, Reason::Invalid, &format!("`{key}` must hold a JSON object"));
            }
        }
        "basic-auth" if !is_written(data.entry("password")) => {
            require("username").also(data.entry("password"), Reason::Required).help("a `password` alone will do too");
        }
        "ssh-auth" if data.entry("ssh-privatekey").is_empty() => {
            data.entry("ssh-privatekey").missing(WHY);
        }
        "tls" => {
            for key in ["tls.crt", "tls.key"] {
                require(key);
                if data.bytes(key).is_some_and(|bytes| memchr::memmem::find(&bytes, b"-----BEGIN ").is_none()) {
                    data.entry(key).warn(&DOUBTFUL_VALUE, "holds no PEM data").on_key();
                }
            }
        }
        _ => {}
    }
}

fn is_json_object(bytes: &[u8]) -> bool {
    let text = bytes.trim_ascii();
    (text.starts_with(b"{") || text == b"null") && serde_json::from_slice::<IgnoredAny>(bytes).is_ok()
}

pub fn check_service_account(account: Field) {
    let annotation = account.get("metadata").get("annotations").key("kubernetes.io/enforce-mountable-secrets").if_set();
    annotation.warn(&DEPRECATED_FIELD, "is deprecated; keep Secrets apart with namespaces").on_key();
}

pub fn check_namespace(namespace: Field) {
    // The server copies the name to a label. The error about the name itself takes this one in.
    let metadata = namespace.get("metadata");
    metadata.get("name").reported_at(metadata.get("labels")).under(&INVALID_NAME).matches(label_value);
    // An update keeps the stored ones.
    let finalizers = namespace.get("spec").get("finalizers").when(!namespace.is_update());
    for finalizer in finalizers.items() {
        finalizer.reported_at(finalizers).matches(|name| {
            let is_known = name.contains('/') || STANDARD_FINALIZERS.contains(&name);
            qualified_name(name).or(unless(is_known, "needs a domain, as in `example.com/clean-up`"))
        });
    }
}
