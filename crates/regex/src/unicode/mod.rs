//! General categories, scripts and simple case folding of Unicode 15.0, the version in Go 1.25.
//!
//! `examples/generate_tables.rs` derives the data files from the Unicode Character Database, © Unicode, Inc.,
//! which is used under the Unicode License (<https://www.unicode.org/license.txt>).

use crate::set::{CharSet, MAX_CHAR};

struct Property {
    names: &'static str,
    runs: &'static [u8],
}

const CATEGORIES: Property = Property { names: include_str!("categories.txt"), runs: include_bytes!("categories.bin") };
const SCRIPTS: Property = Property { names: include_str!("scripts.txt"), runs: include_bytes!("scripts.bin") };

const CATEGORY_ALIASES: &str = "casedletter=LC lc=LC closepunctuation=Pe combiningmark=M connectorpunctuation=Pc \
    control=Cc currencysymbol=Sc dashpunctuation=Pd decimalnumber=Nd enclosingmark=Me finalpunctuation=Pf format=Cf \
    initialpunctuation=Pi letter=L letternumber=Nl lineseparator=Zl lowercaseletter=Ll mark=M mathsymbol=Sm \
    modifierletter=Lm modifiersymbol=Sk nonspacingmark=Mn number=N openpunctuation=Ps other=C otherletter=Lo \
    othernumber=No otherpunctuation=Po othersymbol=So paragraphseparator=Zp privateuse=Co punctuation=P separator=Z \
    spaceseparator=Zs spacingmark=Mc surrogate=Cs symbol=S titlecaseletter=Lt unassigned=Cn uppercaseletter=Lu \
    cntrl=Cc digit=Nd punct=P";

impl Property {
    /// The code points whose value is wanted, or `None` when no value is.
    fn select(&self, wanted: impl Fn(&str) -> bool) -> Option<CharSet> {
        let wanted: Vec<bool> = self.names.lines().map(wanted).collect();
        wanted.contains(&true).then(|| {
            let (mut ranges, mut start) = (Vec::new(), 0);
            for (length, value) in number_pairs(self.runs) {
                if wanted.get(value as usize) == Some(&true) {
                    ranges.push((start, start + length - 1));
                }
                start += length;
            }
            CharSet::new(ranges)
        })
    }
}

fn loosened(name: &str) -> String {
    name.replace(['_', '-', ' '], "").to_ascii_lowercase()
}

fn aliased_category(loose: &str) -> Option<&'static str> {
    CATEGORY_ALIASES.split(' ').find_map(|entry| entry.strip_prefix(loose)?.strip_prefix('='))
}

/// The one name that Go had for a class before it had aliases, if it had the class.
pub(crate) fn exact_name(name: &str) -> Option<&'static str> {
    let loose = loosened(name);
    let loose = aliased_category(&loose).map_or(loose, loosened);
    let categories = CATEGORIES.names.lines().filter(|category| *category != "Cn");
    let names = categories.flat_map(|category| [category, &category[..1]]).chain(SCRIPTS.names.lines());
    names.chain(["Any"]).find(|exact| loosened(exact) == loose)
}

/// The class that `\p{name}` stood for before Go had aliases.
pub(crate) fn exact_class(name: &str, ignore_case: bool) -> Option<CharSet> {
    let set = match name {
        "Any" => CharSet::new(vec![(0, MAX_CHAR)]),
        _ => CATEGORIES
            .select(|category| category != "Cn" && (category == name || &category[..1] == name))
            .or_else(|| SCRIPTS.select(|script| script == name))?,
    };
    Some(if ignore_case { set.with_all_cases() } else { set })
}

/// The class that `\p{name}` stands for. Case, spaces, dashes and underscores in the name do not matter.
pub(crate) fn class(name: &str, ignore_case: bool) -> Option<CharSet> {
    let loose = loosened(name);
    let set = match aliased_category(&loose).unwrap_or(&loose) {
        "any" => CharSet::new(vec![(0, MAX_CHAR)]),
        "ascii" => CharSet::new(vec![(0, 0x7f)]),
        "assigned" => CATEGORIES.select(|category| category != "Cn")?,
        // Go has no case table for this one class.
        "LC" => return CATEGORIES.select(|category| matches!(category, "Ll" | "Lt" | "Lu")),
        name => CATEGORIES
            .select(|category| category.eq_ignore_ascii_case(name) || category[..1].eq_ignore_ascii_case(name))
            // Go 1.25 cannot find a script whose name has an inner capital, such as `Old_Italic`, however it is spelt.
            .or_else(|| SCRIPTS.select(|script| script.eq_ignore_ascii_case(name) && script[1..] == name[1..]))?,
    };
    Some(if ignore_case { set.with_all_cases() } else { set })
}

/// Each character that has a simple case folding, with that folding.
pub(crate) fn foldings() -> impl Iterator<Item = (u32, u32)> {
    number_pairs(include_bytes!("folds.bin")).scan(0, |from, (step, distance)| {
        *from += step;
        Some((*from, if distance & 1 == 0 { *from + (distance >> 1) } else { *from - (distance >> 1) }))
    })
}

fn number_pairs(mut bytes: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    let mut number = move || {
        let (digits, rest) = bytes.split_at(bytes.iter().position(|byte| *byte < 0x80)? + 1);
        bytes = rest;
        Some(digits.iter().rev().fold(0, |number, digit| number << 7 | u32::from(digit & 0x7f)))
    };
    std::iter::from_fn(move || Some((number()?, number()?)))
}
