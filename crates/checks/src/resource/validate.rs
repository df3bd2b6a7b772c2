//! A value against its schema's keywords, CEL aside.

use crdcheck_diagnostics::{Finding, Fix, Reason, wording};
use crdcheck_model::{
    Additional, Change, Data, Feature, Features, Field, FieldIndex, KubernetesVersion, Path, Schema, Step, Value,
    changes,
};
use crdcheck_yaml::edit;

use super::codes::{MISSING_FIELD, WRONG_SIZE};
use super::violation::Violation;
use crate::decode::UNKNOWN_FIELD;
use crate::newer::REFUSED_BY_NEWER_VERSION;
use crate::ratchet::{self, OldItems};
use crate::report::MAX_ERRORS;

/// `old` is the stored object of an update.
pub fn resource(root: Schema, value: Value, old: Option<Value>, path: &Path, features: Features) -> Vec<Finding> {
    let old = if features.version().has(changes::RATCHETING) { old } else { None };
    Validator::new(Subject::Resource, path, features).run(root, value, old)
}

/// A schema's own default; `path` is at the keyword.
pub fn default(schema: Schema, value: Value, path: &Path, features: Features) -> Vec<Finding> {
    Validator::new(Subject::Default, path, features).run(schema, value, None)
}

pub fn passes_junctors(schema: Schema, value: Value, path: &Path, features: Features) -> bool {
    let mut validator = Validator { voice: Voice::Quiet, ..Validator::new(Subject::Resource, path, features) };
    if schema.junctors.is_some() && !value.is_null() {
        validator.check_junctors(schema, value, path);
    }
    validator.faults == 0
}

/// The server builds its validator a little differently for the two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Resource,
    Default,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Voice {
    /// Only count faults, to try a junctor's branch.
    Quiet,
    /// Report the branch that the server would.
    Plain,
    /// Also look for the branch that the author meant.
    Helpful,
}

pub(super) struct Validator<'v> {
    pub subject: Subject,
    pub version: KubernetesVersion,
    /// Where the server reports a fault that has no path of its own.
    pub base: &'v Path<'v>,
    pub voice: Voice,
    pub faults: usize,
    /// How many tests the server ran and counted. It reports the failed branch with the most.
    pub tests: usize,
    pub violations: Vec<Violation>,
    /// Of the values that only a newer version refuses.
    warnings: Vec<Finding>,
    checks_keys: bool,
}

impl<'v> Validator<'v> {
    fn new(subject: Subject, base: &'v Path<'v>, features: Features) -> Self {
        let checks_keys = features.has(Feature::PropertyNames);
        Validator {
            subject,
            version: features.version(),
            base,
            voice: Voice::Helpful,
            faults: 0,
            tests: 0,
            violations: Vec::new(),
            warnings: Vec::new(),
            checks_keys,
        }
    }

    fn run(mut self, schema: Schema, value: Value, old: Option<Value>) -> Vec<Finding> {
        self.keywords(schema, value, old, self.base);
        self.violations.into_iter().map(|violation| violation.finding).chain(self.warnings).collect()
    }

    #[inline]
    pub fn fail(&mut self, violation: impl FnOnce() -> Violation) {
        self.faults += 1;
        if self.voice != Voice::Quiet && !self.is_full() {
            self.record(violation);
        }
    }

    /// Out of line, so that the code for valid values stays small.
    #[cold]
    #[inline(never)]
    fn record(&mut self, violation: impl FnOnce() -> Violation) {
        self.violations.push(violation());
    }

    /// For a value that the server refuses from `change` on.
    #[cold]
    pub fn warn(&mut self, change: Change, demand: &str, found: &str, path: &Path) {
        if self.voice == Voice::Helpful && self.warnings.len() < MAX_ERRORS {
            let message = format!("from Kubernetes {}, {} must {demand}; found {found}", change.since, path.label());
            self.warnings.push(path.finding(&REFUSED_BY_NEWER_VERSION, message));
        }
    }

    /// Twice the file's limit, which is then passed even if findings are folded together.
    fn is_full(&self) -> bool {
        self.violations.len() > 2 * MAX_ERRORS
    }

    /// An update may keep a value that its schema no longer allows.
    #[inline]
    fn child(&mut self, schema: Schema, value: Value, old: Option<Value>, path: &Path) {
        let before = (self.faults, self.violations.len(), self.warnings.len());
        self.keywords(schema, value, old, path);
        if self.faults > before.0 || self.warnings.len() > before.2 {
            self.forgive_or_explain(schema, value, old, path, before);
        }
    }

    /// `before` counts the faults, violations and warnings that are not this value's.
    #[cold]
    #[inline(never)]
    fn forgive_or_explain(
        &mut self,
        schema: Schema,
        value: Value,
        old: Option<Value>,
        path: &Path,
        before: (usize, usize, usize),
    ) {
        if old.is_some_and(|old| ratchet::unchanged(schema, value, old)) {
            self.faults = before.0;
            self.violations.truncate(before.1);
            self.warnings.truncate(before.2);
        } else if schema.default.is_some() && !value.is_null() && path.present().is_none() {
            for Violation { finding, .. } in &mut self.violations[before.1..] {
                finding.help = Some(format!("{} has no value here, so it gets its schema's default", path.label()));
            }
        }
    }

    pub fn keywords(&mut self, schema: Schema, value: Value, old: Option<Value>, path: &Path) {
        let first = self.violations.len();
        let has_its_type = self.check_type(schema, value, path);
        if schema.allowed.is_some() {
            self.check_enum(schema, value, path);
        }
        if !value.is_null() {
            self.tests += 4;
            if schema.junctors.is_some() {
                self.check_junctors(schema, value, path);
            }
        }
        match value.data {
            Data::Str(text) => self.check_string(schema, text, path),
            Data::Int(_) | Data::Float(_) => self.check_number(schema, value, path),
            Data::List(items) => self.check_list(schema, items, old, path),
            Data::Object(fields) => self.check_object(schema, fields, old, path),
            Data::Null | Data::Bool(_) => {}
        }
        // Whatever else is wrong with a value of the wrong type goes away with it.
        if !has_its_type && self.violations.len() > first + 1 {
            for other in self.violations.split_off(first + 1) {
                self.violations[first].finding.absorb(other.finding);
            }
        }
    }

    #[inline(never)]
    fn check_list(&mut self, schema: Schema, items: &[Value], old: Option<Value>, path: &Path) {
        self.tests += 2;
        self.check_size(items.len(), [schema.min_items, schema.max_items], Unit::Item, path);
        let Some(item_schema) = schema.items() else { return };
        let old_items = old.map(|old| OldItems::new(schema, old));
        // The server's path for an item of a default has a dot before the index.
        let dotted = path.child(Step::Field(""), path.id);
        let path = if self.subject == Subject::Default && std::ptr::eq(path, self.base) { &dotted } else { path };
        for (index, &item) in items.iter().enumerate() {
            let old = old_items.as_ref().and_then(|old| old.partner(item));
            self.child(item_schema, item, old, &path.child(Step::Index(index), item.node));
        }
    }

    #[inline(never)]
    fn check_object(&mut self, schema: Schema, fields: &[Field], old: Option<Value>, path: &Path) {
        self.tests += 1;
        self.check_size(fields.len(), [schema.min_properties, schema.max_properties], Unit::Field, path);
        let old_fields = old.map(|old| FieldIndex::new(old.fields()));
        for &Field { name, value } in fields {
            let path = path.child(Step::Field(name), value.node);
            let is_root_type =
                || path.parent.is_some_and(|parent| parent.parent.is_none()) && matches!(name, "apiVersion" | "kind");
            let old = match &old_fields {
                Some(old_fields) if !is_root_type() => old_fields.get(name),
                _ => None,
            };
            if let Some(keys) = schema.property_names()
                && self.checks_keys
                && old.is_none()
            {
                self.check_key(keys, name, &path);
            }
            match schema.field(name) {
                Some(child) => self.child(child, value, old, &path),
                None if schema.additional == Additional::Refused => self.fail(|| refused_field(&path).into()),
                None => {}
            }
        }
        if !schema.required.is_empty() {
            let present = FieldIndex::new(fields);
            for name in schema.required.iter().filter(|name| present.get(name).is_none()) {
                self.fail(|| missing_field(name, fields.len(), path).into());
                if self.is_full() {
                    break;
                }
            }
        }
    }

    #[cold]
    fn check_key(&mut self, schema: Schema, name: &str, path: &Path) {
        let first = self.violations.len();
        self.keywords(schema, Value::unwritten(Data::Str(name)), None, path);
        for Violation { finding, unmet } in &mut self.violations[first..] {
            finding.message = match unmet {
                // The label already shows the key.
                Some(unmet) if unmet.found == wording::code(name) => {
                    format!("the key {} must {}", path.label(), unmet.demand)
                }
                _ => format!("the key {}", finding.message),
            };
            finding.span = path.key_span();
            // They would rewrite the entry's value.
            finding.fixes.clear();
            let nearest = wording::nearest(name, schema.enum_values().filter_map(|member| member.as_str()));
            if let Some((nearest, entry)) = nearest.zip(path.node().and_then(|node| node.as_entry())) {
                let title = format!("Change to {}", wording::code(nearest));
                finding.fixes.push(Fix { title, safe: false, edits: edit::rename_key(entry, nearest) });
            }
        }
    }

    #[inline]
    pub fn check_size(&mut self, size: usize, [min, max]: [Option<i64>; 2], unit: Unit, path: &Path) -> bool {
        let faults = self.faults;
        if let Some(max) = max.filter(|&max| size as i64 > max) {
            self.fail(|| wrong_size("at most", max, size, unit, path));
        }
        if let Some(min) = min.filter(|&min| (size as i64) < min) {
            self.fail(|| wrong_size("at least", min, size, unit, path));
        }
        self.faults == faults
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Character,
    Item,
    Field,
}

#[cold]
fn wrong_size(limit: &str, bound: i64, size: usize, unit: Unit, path: &Path) -> Violation {
    let is_short = (size as i64) < bound;
    let reason = match unit {
        _ if is_short => Reason::Invalid,
        Unit::Character => Reason::TooLong,
        Unit::Item | Unit::Field => Reason::TooMany,
    };
    let noun = ["character", "item", "field"][unit as usize];
    Violation::unmet(path, format!("have {limit} {}", wording::count(bound, noun)), size.to_string(), |message| {
        Finding { needs_whole: is_short && unit != Unit::Character, ..path.error(&WRONG_SIZE, reason, message) }
    })
}

#[cold]
fn missing_field(name: &str, siblings: usize, owner: &Path) -> Finding {
    // Looking in a huge map for each of many names would take quadratic time.
    let path = if siblings > 500 { owner.child(Step::Field(name), None) } else { owner.get(name) };
    let finding = path.required(&MISSING_FIELD);
    match path.node() {
        None => finding,
        Some(node) if node.is_null() => {
            Finding { message: format!("{} is required, and has no value", path.label()), ..finding }
        }
        Some(_) => Finding {
            message: format!("{} is required, but the server drops it before it looks", path.label()),
            ..finding
        },
    }
}

#[cold]
fn refused_field(path: &Path) -> Finding {
    let owner = path.parent.unwrap_or(path);
    let message = format!("{} allows no field {}", owner.label(), path.label());
    path.finding(&UNKNOWN_FIELD, message).at(path.key_span()).cause(owner.field(), Reason::Invalid)
}
