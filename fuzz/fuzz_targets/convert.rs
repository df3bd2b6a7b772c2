//! Any text is refused in one line, or gives a CRD that parses. Whatever is loosened has a place in the text.
#![no_main]

use crdcheck_core::convert::{CrdNames, convert};
use crdcheck_core::{Manifest, Source};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let schema = input.split_once("\n---\n").map_or(input, |(schema, _)| schema);
    let [group, kind, version] = ["example.com", "Widget", "v1"].map(str::to_owned);
    let names = CrdNames { group, kind, version, plural: None, is_namespaced: true };
    match convert(&names, &Source::parse("spec.yaml", schema.to_owned()), None) {
        Ok(conversion) => {
            let file = Manifest::parse("crd.yaml", conversion.crd);
            assert!(file.source.first_error().is_none() && file.crds().len() == 1, "{}", file.source.text());
            assert!(conversion.loosened.iter().all(|loosened| loosened.line as usize <= schema.len()));
        }
        Err(why) => assert!(!why.is_empty() && !why.contains('\n'), "{why}"),
    }
});
