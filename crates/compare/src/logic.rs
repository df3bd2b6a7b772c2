//! Showing that a new rule follows from what the old schema already demanded. It is sound, and far from complete.

use crdcheck_cel::Term;
use crdcheck_model::{Schema, text_of};
use crdcheck_yaml::Node;

use crate::shape;

/// Trying each side of each `||` can take exponential time.
const MAX_STEPS: usize = 20_000;
/// Each changed rule reads the old ones of its schema again.
const MAX_FACTS: usize = 64;

pub fn term_of(entry: Node) -> Option<Term> {
    Term::parse(text_of(entry, "rule"))
}

pub fn has_optional_old_self(entry: Node) -> bool {
    entry.get("optionalOldSelf").and_then(|flag| flag.as_bool()) == Some(true)
}

/// Whether every value that `old` accepts passes this rule of `new`.
pub fn follows(entry: Node, old: Schema, new: Schema) -> bool {
    [false, true].into_iter().all(|is_update| {
        let Some(goal) = demand(entry, is_update) else { return false };
        let goal = rewrite(&goal, &|term| known_answer(term, old, new));
        let mut facts = facts(old, is_update);
        for (name, child) in old.properties().filter(|(name, _)| reads(&goal, name)) {
            facts.extend(self::facts(child, false).iter().map(|fact| about_field(fact, name)));
        }
        let facts = rewrite(&Term::call("&&", facts), &|term| known_answer(term, old, new));
        let mut steps = MAX_STEPS;
        implies(&facts, &goal, &mut steps)
    })
}

/// What a rule demands of a create, or of an update in which the value was there before.
fn demand(entry: Node, is_update: bool) -> Option<Term> {
    let term = term_of(entry)?;
    if !has_optional_old_self(entry) {
        return Some(if term.mentions("oldSelf") && !is_update { Term::Bool(true) } else { term });
    }
    Some(rewrite(&term, &|term| match term.as_call() {
        ("hasValue", [old]) if old.is_name("oldSelf") => Some(Term::Bool(is_update)),
        ("value" | "orValue", [old, ..]) if old.is_name("oldSelf") && is_update => Some(old.clone()),
        ("orValue", [old, otherwise]) if old.is_name("oldSelf") => Some(otherwise.clone()),
        _ => None,
    }))
}

/// A schema's rules, and its keywords as rules.
fn facts(schema: Schema, is_update: bool) -> Vec<Term> {
    let this = || Term::Name("self".to_owned());
    let mut facts: Vec<Term> = schema.rules().take(MAX_FACTS).filter_map(|entry| demand(entry, is_update)).collect();
    if schema.nullable || schema.int_or_string || schema.format.is_enforced() {
        return facts;
    }
    let sizes =
        [(">=", schema.min_length), ("<=", schema.max_length), (">=", schema.min_items), ("<=", schema.max_items)];
    for (relation, bound) in sizes {
        facts.extend(bound.map(|bound| Term::call(relation, [Term::call("size", [this()]), Term::Int(bound)])));
    }
    let pattern = shape::pattern(schema).map(|pattern| Term::String(pattern.as_str().to_owned()));
    facts.extend(pattern.map(|pattern| Term::call("matches", [this(), pattern])));
    facts
}

fn reads(term: &Term, field: &str) -> bool {
    let mut is_read = false;
    term.walk(&mut |term| is_read |= matches!(term, Term::Field(_, name) if name == field));
    is_read
}

/// A fact about a field, as its parent would put it.
fn about_field(fact: &Term, name: &str) -> Term {
    let field = Term::Field(Box::new(Term::Name("self".to_owned())), name.to_owned());
    let fact = rewrite(fact, &|term| term.is_name("self").then(|| field.clone()));
    Term::call("||", [Term::call("!", [Term::call("has", [field])]), fact])
}

/// No old object has a new field or a new enum member, and each has the required fields.
fn known_answer(term: &Term, old: Schema, new: Schema) -> Option<Term> {
    let (owner, name) = match term.as_call() {
        ("has", [Term::Field(owner, name)]) => (owner, name),
        ("in", [Term::String(text), list]) => {
            return excludes(schema_of(list, old)?.items()?, text).then_some(Term::Bool(false));
        }
        (relation @ ("==" | "!="), [value, Term::String(text)]) => {
            return excludes(schema_of(value, old)?, text).then_some(Term::Bool(relation == "!="));
        }
        _ => return None,
    };
    let (old, new) = (schema_of(owner, old)?, schema_of(owner, new)?);
    match old.property(name) {
        Some(field) if old.requires(name) && !field.nullable => Some(Term::Bool(true)),
        None if !shape::is_open(old) && !shape::is_resource(old) && new.property(name)?.default.is_none() => {
            Some(Term::Bool(false))
        }
        _ => None,
    }
}

fn excludes(schema: Schema, text: &str) -> bool {
    let is_no_member = schema.allowed.is_some() && schema.enum_values().all(|member| member.as_str() != Some(text));
    is_no_member || shape::pattern(schema).is_some_and(|pattern| !pattern.is_match(text))
}

/// The schema of a value that is sure to be there.
fn schema_of<'a>(term: &Term, this: Schema<'a>) -> Option<Schema<'a>> {
    match term {
        Term::Name(name) if name == "self" || name == "oldSelf" => Some(this),
        Term::Field(owner, name) => schema_of(owner, this).filter(|owner| owner.requires(name))?.property(name),
        _ => None,
    }
}

/// Replaces terms from the leaves up, and works out what has become constant.
fn rewrite(term: &Term, replace: &dyn Fn(&Term) -> Option<Term>) -> Term {
    let term = match term {
        Term::Field(owner, name) => Term::Field(Box::new(rewrite(owner, replace)), name.clone()),
        Term::Call(name, parts) => simplified(name, parts.iter().map(|part| rewrite(part, replace)).collect()),
        leaf => leaf.clone(),
    };
    replace(&term).unwrap_or(term)
}

fn simplified(name: &str, mut parts: Vec<Term>) -> Term {
    let not = |term: &Term| simplified("!", vec![term.clone()]);
    match (name, parts.as_slice()) {
        ("!", [Term::Bool(value)]) => Term::Bool(!value),
        ("!", [inner]) => match inner.as_call() {
            ("!", [twice_negated]) => twice_negated.clone(),
            ("&&", terms) => simplified("||", terms.iter().map(not).collect()),
            ("||", terms) => simplified("&&", terms.iter().map(not).collect()),
            ("==", sides) => Term::call("!=", sides),
            ("!=", sides) => Term::call("==", sides),
            _ => Term::call(name, parts),
        },
        ("?:", [Term::Bool(condition), yes, no]) => if *condition { yes } else { no }.clone(),
        ("&&" | "||", _) => {
            let decisive = name == "||";
            if parts.contains(&Term::Bool(decisive)) {
                return Term::Bool(decisive);
            }
            parts.retain(|part| *part != Term::Bool(!decisive));
            match parts.len() {
                0 => Term::Bool(!decisive),
                1 => parts.remove(0),
                _ => Term::call(name, parts),
            }
        }
        _ => Term::call(name, parts),
    }
}

fn implies(fact: &Term, goal: &Term, steps: &mut usize) -> bool {
    if fact == goal || *goal == Term::Bool(true) {
        return true;
    }
    let Some(left) = steps.checked_sub(1) else { return false };
    *steps = left;
    match (fact.as_call(), goal.as_call()) {
        (_, ("&&", goals)) => goals.iter().all(|goal| implies(fact, goal, steps)),
        (("||", facts), _) => facts.iter().all(|fact| implies(fact, goal, steps)),
        (("&&", facts), _) if facts.iter().any(|fact| implies(fact, goal, steps)) => true,
        (_, ("||", goals)) => goals.iter().any(|goal| implies(fact, goal, steps)),
        (("?:", [a, a_yes, a_no]), ("?:", [b, b_yes, b_no])) if a == b => {
            implies(a_yes, b_yes, steps) && implies(a_no, b_no, steps)
        }
        // `has` cannot fail, so one of the two sides is taken.
        (_, ("?:", [condition, yes, no])) if condition.as_call().0 == "has" => {
            let absent = Term::call("!", [condition.clone()]);
            let both = [Term::call("||", [absent, yes.clone()]), Term::call("||", [condition.clone(), no.clone()])];
            both.iter().all(|goal| implies(fact, goal, steps))
        }
        ((a @ ("all" | "exists"), [a_head @ .., a_body]), (b, [b_head @ .., b_body])) if a == b => {
            a_head == b_head && implies(a_body, b_body, steps)
        }
        (("in", [a, few]), ("in", [b, many])) => match (few.as_call(), many.as_call()) {
            (("list", few), ("list", many)) => a == b && few.iter().all(|member| many.contains(member)),
            _ => false,
        },
        ((a, [a_left, a_right]), (b, [b_left, b_right])) => {
            relation_implies((a, a_left, a_right), (b, b_left, b_right))
                || relation_implies((mirrored(a), a_right, a_left), (b, b_left, b_right))
        }
        _ => false,
    }
}

fn mirrored(relation: &str) -> &str {
    match relation {
        "<" => ">",
        "<=" => ">=",
        ">" => "<",
        ">=" => "<=",
        "==" | "!=" => relation,
        _ => "",
    }
}

fn relation_implies((a, a_left, a_right): (&str, &Term, &Term), (b, b_left, b_right): (&str, &Term, &Term)) -> bool {
    if a_left != b_left {
        return false;
    }
    if a_right == b_right {
        return a == b || matches!((a, b), ("<" | "==", "<=") | (">" | "==", ">=") | ("<" | ">", "!="));
    }
    let Some((a_bound, b_bound)) = magnitude(a_right).zip(magnitude(b_right)) else { return false };
    match (a, b) {
        ("<" | "<=" | "==", "<" | "<=" | "!=") if a_bound < b_bound => true,
        (">" | ">=" | "==", ">" | ">=" | "!=") => a_bound > b_bound,
        _ => false,
    }
}

fn magnitude(term: &Term) -> Option<f64> {
    match (term, term.as_call()) {
        (Term::Int(number), _) => Some(*number as f64),
        (Term::Double(number), _) => Some(*number),
        (_, ("duration", [Term::String(text)])) => {
            let (count, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic())?);
            let (_, seconds) =
                [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)].iter().find(|it| it.0 == unit)?;
            Some(count.parse::<f64>().ok()? * seconds)
        }
        _ => None,
    }
}

/// The rule only asks which fields are there, and compares values or sizes with constants. Its constants and their
/// neighbours then stand for all values, so a search that has tried those has tried everything.
pub fn is_simple(term: &Term) -> bool {
    let is_constant = |term: &Term| matches!(term, Term::Bool(_) | Term::Int(_) | Term::Double(_) | Term::String(_));
    let is_measure = |term: &Term| is_path(term) || matches!(term.as_call(), ("size", [value]) if is_path(value));
    let is_test = |term: &Term| matches!(term.as_call().0, "has" | "!" | "==" | "!=" | "&&" | "||");
    match term.as_call() {
        ("&&" | "||" | "!" | "?:" | "has", parts) => parts.iter().all(is_simple),
        ("==" | "!=", [a, b]) if is_test(a) && is_test(b) => is_simple(a) && is_simple(b),
        ("<" | "<=" | ">" | ">=", [Term::String(_), _] | [_, Term::String(_)]) => false,
        ("==" | "!=" | "<" | "<=" | ">" | ">=", [a, b]) => {
            (is_measure(a) && is_constant(b)) || (is_constant(a) && is_measure(b))
        }
        ("in", [value, list]) => {
            is_measure(value) && matches!(list.as_call(), ("list", members) if members.iter().all(is_constant))
        }
        ("all", [range, _, body]) => is_path(range) && is_simple(body),
        _ => matches!(term, Term::Bool(_)) || is_path(term),
    }
}

fn is_path(term: &Term) -> bool {
    match term {
        Term::Field(owner, _) => is_path(owner),
        Term::Name(name) => name != "oldSelf",
        _ => false,
    }
}
