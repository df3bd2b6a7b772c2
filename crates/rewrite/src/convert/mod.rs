//! The rewriter: from any JSON Schema to a structural schema that keeps its values.
//!
//! `read` turns the schema into demands. `declare` gives each value the one type and the fields that all its branches
//! need, and `constrain` adds the checks that are left. Whatever cannot be said is left out and named, so the result
//! may pass more than the original, and never less. `trial` then drops the rules that the server could not afford.

mod cel;
mod checks;
mod constrain;
mod declare;
mod demand;
mod distinct;
mod facts;
mod format;
mod named;
mod pattern;
mod place;
mod pointer;
mod project;
mod read;
mod refusal;
mod scalars;
mod tagged;
mod trial;
mod type_set;

use crdcheck_yaml::Node;

pub use cel::{has_format, literal};
pub use declare::Loosening;
pub use pointer::percent_decoded;
pub use refusal::Refusal;
pub use scalars::OVERFLOW;
pub use trial::owned;

use crate::draft::Draft;
use declare::{Declarer, Setting};
use pointer::Resolver;
use trial::Trial;

/// How often a recursive schema is written out, if the result stays within the limits.
const RECURSION_LEVELS: usize = 3;

pub struct Structural<'a> {
    pub schema: Draft<'a>,
    pub loosened: Vec<Loosening>,
}

pub struct Converter<'a> {
    resolver: Resolver<'a>,
    trial: Trial,
}

impl<'a> Converter<'a> {
    /// References count from `root`.
    pub fn new(root: Node<'a>) -> Self {
        Self { resolver: Resolver::new(root.resolved()), trial: Trial::default() }
    }

    /// `path` names the value, and `repeats` is how many of them one object can hold.
    pub fn convert(&self, schema: Node<'a>, path: &str, repeats: u64) -> Result<Structural<'a>, Refusal> {
        let mut levels = RECURSION_LEVELS;
        loop {
            match self.convert_to_depth(schema, path, repeats, levels) {
                Err(refusal) if refusal.is_size && levels > 1 => levels -= 1,
                result => return result,
            }
        }
    }

    fn convert_to_depth(
        &self,
        node: Node<'a>,
        path: &str,
        repeats: u64,
        levels: usize,
    ) -> Result<Structural<'a>, Refusal> {
        let demand = read::read(&self.resolver, node, levels)?;
        let mut declarer = Declarer::new(&self.trial);
        let setting = Setting { path: path.to_owned(), repeats, is_preserved: false, bars_defaults: false };
        let (mut schema, _) = declarer.declare(&demand, setting);
        if declarer.steps_left.get() == 0 {
            return Err(Refusal::too_large(node));
        }
        self.trial.afford_rules(&mut schema, path, repeats, &mut declarer.losses);

        let spans: rustc_hash::FxHashMap<_, _> = declarer.spans.into_iter().collect();
        let (mut loosened, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for (path, message) in declarer.losses.into_iter().filter(|loss| seen.insert(loss.clone())) {
            let outwards = std::iter::successors(Some(&*path), |path| Some(&path[..path.rfind(['.', '['])?]));
            let span = outwards.filter_map(|path| spans.get(path)).next().copied().unwrap_or(node.span());
            loosened.push(Loosening { path, span, message });
        }
        Ok(Structural { schema, loosened })
    }
}
