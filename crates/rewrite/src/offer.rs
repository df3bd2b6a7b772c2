//! The rewriter's result for one schema, as a finding's fix.

use std::cell::{Cell, OnceCell};

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_yaml::Node;

use crate::convert::{Converter, Loosening};
use crate::subschema::Subschema;

/// A rewrite takes a few checks of its own, and this runs at each keystroke. The rest get theirs in a later round.
const MAX_OFFERS: usize = 30;

pub struct Offers<'a> {
    root: Node<'a>,
    converter: OnceCell<Converter<'a>>,
    left: Cell<usize>,
}

impl<'a> Offers<'a> {
    pub fn new(root: Node<'a>) -> Self {
        Self { root, converter: OnceCell::new(), left: Cell::new(MAX_OFFERS) }
    }

    /// Unless the finding has a safe fix, its fix becomes the rewrite of `subschema`.
    pub fn rewrite(&self, subschema: Subschema<'a>, mut finding: Finding) -> Finding {
        if finding.fixes.iter().any(|fix| fix.safe) || subschema.is_root || !subschema.is_structural {
            return finding;
        }
        let own_title = std::mem::take(&mut finding.fixes).pop().map(|fix| fix.title);
        let Some(left) = self.left.get().checked_sub(1) else { return finding };
        self.left.set(left);
        let converter = self.converter.get_or_init(|| Converter::new(self.root));
        match converter.convert(subschema.node, "", subschema.repeats) {
            Ok(structural) => {
                let title = own_title.filter(|title| !title.is_empty() && structural.loosened.is_empty());
                subschema.offer(
                    finding,
                    title.unwrap_or_else(|| fix_title(&structural.loosened)),
                    false,
                    structural.schema,
                )
            }
            Err(_) => {
                // It may have been a large one, which is slow to find out.
                self.left.set(0);
                finding
            }
        }
    }
}

pub fn fix_title(loosened: &[Loosening]) -> String {
    const TITLE: &str = "Rewrite as a structural schema";
    match loosened {
        [] => TITLE.to_owned(),
        [only] => format!("{TITLE} ({})", only.message),
        _ => format!("{TITLE}, loosening {}", wording::count(loosened.len(), "check")),
    }
}
