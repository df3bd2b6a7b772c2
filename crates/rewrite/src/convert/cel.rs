//! A demand on a scalar as a CEL condition, with the same in words for the rule's message.

use crdcheck_yaml::{Kind, Node};

use super::demand::Demand;
use super::facts::Facts;
use super::format::{self, Check};
use super::pattern;
use super::type_set::TypeSet;

#[derive(Default)]
pub struct Condition {
    /// Empty if every value passes.
    pub cel: String,
    /// It follows "must".
    pub words: String,
}

fn says(cel: String, words: String) -> Condition {
    Condition { cel, words }
}

/// `subject` is an expression whose value has one of `types`. `None` if CEL cannot say it.
pub fn condition(demand: &Demand, subject: &str, types: TypeSet) -> Option<Condition> {
    if demand.passing_types().covers(types) {
        return Some(Condition::default());
    }
    if types.meets(TypeSet::NULL) {
        let solid = condition(demand, subject, types - TypeSet::NULL)?;
        let (cel, words) = (format!("type({subject}) == null_type"), "be null".to_owned());
        return Some(match demand.possible_types().meets(TypeSet::NULL) {
            true if solid.cel.is_empty() => solid,
            true => either(vec![says(cel, words), solid]),
            false => both(vec![negated(says(cel, words)), solid]),
        });
    }
    let (own, mut terms) = (types & demand.possible_types(), Vec::new());
    if own != types {
        terms.push(has_type(subject, own, types)?);
    }
    for fact in Facts::of(demand, own).demands {
        terms.push(term(&fact, subject, own, types)?);
    }
    Some(both(terms))
}

fn has_type(subject: &str, wanted: TypeSet, declared: TypeSet) -> Option<Condition> {
    let (cel, words) = match wanted {
        TypeSet::NONE => ("false".to_owned(), "be absent"),
        TypeSet::STRING => (format!("type({subject}) == string"), "be a string"),
        TypeSet::INTEGER if declared == TypeSet::NUMBER => {
            (format!("{subject} == double(int({subject}))"), "be an integer")
        }
        TypeSet::INTEGER => (format!("type({subject}) == int"), "be an integer"),
        _ if TypeSet::NUMBER.covers(wanted) => return Some(Condition::default()),
        _ => return None,
    };
    Some(says(cel, words.to_owned()))
}

/// The value is known to have one of `own`, and CEL takes it for one of `declared`.
fn term(demand: &Demand, subject: &str, own: TypeSet, declared: TypeSet) -> Option<Condition> {
    let branches = |all: &[Demand]| all.iter().map(|it| condition(it, subject, declared)).collect::<Option<Vec<_>>>();
    let is_double = declared.meets(TypeSet::FRACTION);
    match demand {
        Demand::Types(_) => Some(Condition::default()),
        _ if !demand.judged_types().meets(own) => Some(Condition::default()),
        Demand::Members(members) => {
            let members = members.iter().filter(|member| own.meets(TypeSet::of(member.0)));
            let all: Vec<_> = members.map(|member| scalar(member.0, is_double)).collect::<Option<_>>()?;
            let tests: Vec<_> = all.iter().map(|member| format!("{subject} == {member}")).collect();
            let is_mixed = own == TypeSet::INT_OR_STRING || all.len() == 1;
            let cel = if is_mixed {
                format!("({})", tests.join(" || "))
            } else {
                format!("{subject} in [{}]", all.join(", "))
            };
            Some(says(cel, format!("be {}", all.join(" or "))))
        }
        Demand::Limit(keyword, value) => {
            let limit = limit(keyword, value.0, subject, is_double)?;
            let other = own - demand.judged_types();
            if other == TypeSet::NONE {
                Some(limit)
            } else {
                Some(either(vec![has_type(subject, other, declared)?, limit]))
            }
        }
        Demand::AnyOf(all) => Some(either(branches(all)?)),
        Demand::OneOf(all) => {
            let all = branches(all)?;
            let tests: Vec<_> = all.iter().map(|it| if it.cel.is_empty() { "true" } else { &it.cel }).collect();
            let cel = format!("[{}].exists_one(holds, holds)", tests.join(", "));
            Some(says(cel, format!("{}, and only one of these", either(all).words)))
        }
        Demand::Not(inner) => Some(negated(condition(inner, subject, declared)?)),
        _ => None,
    }
}

pub fn limit(keyword: &str, value: Node, subject: &str, is_double: bool) -> Option<Condition> {
    let compare = |operator, relation| {
        let bound = scalar(value, is_double)?;
        Some(says(format!("{subject} {operator} {bound}"), format!("be {relation} {}", scalar(value, false)?)))
    };
    let size = |operator, relation| {
        let count = value.as_i64()?;
        Some(says(format!("size({subject}) {operator} {count}"), format!("have a length of {relation} {count}")))
    };
    match keyword {
        "minimum" => compare(">=", "at least"),
        "maximum" => compare("<=", "at most"),
        "exclusiveMinimum" => compare(">", "greater than"),
        "exclusiveMaximum" => compare("<", "less than"),
        "minLength" | "minItems" => size(">=", "at least"),
        "maxLength" | "maxItems" => size("<=", "at most"),
        "multipleOf" => {
            let number = if is_double { subject.to_owned() } else { format!("double({subject})") };
            let quotient = format!("{number} / {}", scalar(value, true)?);
            let whole = format!("double(int({quotient}))");
            // In floating point, 19.99 / 0.01 is a little under 1999, so the remainder only has to be near 0 or 1.
            let rule = if value.as_f64()?.fract() == 0.0 {
                format!("{quotient} == {whole}")
            } else {
                format!("[{quotient} - {whole}].all(rest, rest * rest < 1e-12 || rest * rest > 0.999998)")
            };
            Some(says(rule, format!("be a multiple of {}", scalar(value, false)?)))
        }
        "pattern" => matching(subject, value.as_str()?),
        "format" => match (value.as_str()?, format::check(value.as_str()?)) {
            (_, Check::None) => Some(Condition::default()),
            (_, Check::Pattern(pattern)) => matching(subject, pattern),
            (name, _) => Some(says(has_format(subject, name)?, format!("have the format {name}"))),
        },
        _ => None,
    }
}

pub fn has_format(subject: &str, format: &str) -> Option<String> {
    let name = match format {
        "ipv4" | "ipv6" => return Some(format!("isIP({subject}) && ip({subject}).family() == {}", &format[3..])),
        "cidr" => return Some(format!("isCIDR({subject})")),
        "uri" | "uuid" | "byte" | "date" => format,
        "date-time" => "datetime",
        "k8s-short-name" => "dns1123Label",
        "k8s-long-name" => "dns1123Subdomain",
        _ => return None,
    };
    Some(format!("!format.{name}().validate({subject}).hasValue()"))
}

pub fn matching(subject: &str, pattern: &str) -> Option<Condition> {
    let translation = pattern::translate(pattern);
    let test = |it: &String| says(format!("{subject}.matches({})", literal(it)), format!("match {it}"));
    let unwanted = translation.unwanted.iter().map(|it| negated(test(it)));
    translation.is_exact.then(|| both(translation.wanted.iter().map(test).chain(unwanted).collect()))
}

pub fn one_of_names(subject: &str, names: &[&str]) -> Condition {
    let literals: Vec<_> = names.iter().map(|name| literal(name)).collect();
    says(format!("{subject} in [{}]", literals.join(", ")), format!("be {}", literals.join(" or ")))
}

fn both(mut terms: Vec<Condition>) -> Condition {
    terms.retain(|term| !term.cel.is_empty());
    joined(&terms, " && ", " and ")
}

pub fn either(mut terms: Vec<Condition>) -> Condition {
    if terms.iter().any(|term| term.cel.is_empty()) {
        return Condition::default();
    } else if terms.len() == 1 {
        return terms.remove(0);
    }
    let Condition { cel, words } = joined(&terms, " || ", " or ");
    says(format!("({cel})"), words)
}

pub fn negated(Condition { cel, words }: Condition) -> Condition {
    if cel.is_empty() {
        says("false".to_owned(), "be absent".to_owned())
    } else {
        says(format!("!({cel})"), format!("not {words}"))
    }
}

fn joined(terms: &[Condition], operator: &str, word: &str) -> Condition {
    let (cel, words): (Vec<&str>, Vec<&str>) = terms.iter().map(|term| (&*term.cel, &*term.words)).unzip();
    says(cel.join(operator), words.join(word))
}

pub fn scalar(value: Node, is_double: bool) -> Option<String> {
    match value.kind() {
        Kind::String => value.as_str().map(literal),
        Kind::Bool => value.as_bool().map(|flag| flag.to_string()),
        Kind::Int => value.as_i64().map(|number| format!("{number}{}", if is_double { ".0" } else { "" })),
        Kind::Float => value.as_f64().map(|number| format!("{number:?}")),
        _ => None,
    }
}

pub fn literal(text: &str) -> String {
    let is_special = |c: char| c == '\'' || c.is_control();
    if text.contains('\\') && !text.contains(is_special) && !text.ends_with('\\') {
        return format!("r'{text}'");
    }
    let escape = |c: char| match c {
        '\'' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}
