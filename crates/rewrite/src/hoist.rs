//! Moves what only an outer schema may say out of a junctor's branches, and leaves them their constraints.

use crdcheck_yaml::{Fragment, Kind};

use crate::conflict::Conflict;
use crate::draft::{Draft, conflict, items, kind, same, string, text, within_width};
use crate::keywords::{JUNCTORS, PRESERVE};
use crate::members::{compares_exactly, type_of};

pub struct Hoist {
    /// Nothing was lost, and the same values pass, fields that their own branch does not declare aside.
    pub is_exact: bool,
}

impl Hoist {
    pub fn new() -> Self {
        Self { is_exact: true }
    }

    /// Hoists from one of the junctors of `outer`.
    pub fn junctor(&mut self, outer: &mut Draft, junctor: &str, name: Option<&str>) -> Result<(), Conflict> {
        let mut branches: Vec<Draft> = outer.list(junctor).iter().map(Draft::of).collect();
        within_width(branches.len())?;
        let prose: Vec<_> = branches.iter_mut().filter_map(labelled_prose).collect();
        outer.describe(&prose.join("\n"));
        // With two of such fields two branches match, which `oneOf` refuses just as closed branches would.
        if junctor == "oneOf" && branches.iter().all(|branch| sole_field(branch).is_some()) {
            for branch in branches.iter_mut().filter(|branch| branch.flag("additionalProperties") == Some(false)) {
                branch.remove("additionalProperties");
            }
        }
        self.lift(outer, &mut branches, junctor, name)?;
        let rest: Vec<Fragment> = branches.iter().cloned().map(Fragment::from).collect();
        let has_twins = || (1..rest.len()).any(|index| rest[..index].iter().any(|other| same(other, &rest[index])));
        let cannot_tell_apart = junctor == "oneOf" && has_twins();
        self.is_exact &= !cannot_tell_apart;
        if branches.iter().all(Draft::is_empty) {
            outer.remove(junctor);
        } else if cannot_tell_apart && !outer.has("anyOf") {
            outer.swap(junctor, "anyOf", Fragment::List(rest));
        } else {
            outer.set(junctor, Fragment::List(rest));
        }
        Ok(())
    }

    /// Moves the structure of `variants`, which are schemas of one value, into `outer`, just before `place`.
    pub fn lift<'a>(
        &mut self,
        outer: &mut Draft<'a>,
        variants: &mut [Draft<'a>],
        place: &str,
        name: Option<&str>,
    ) -> Result<(), Conflict> {
        for variant in variants.iter_mut() {
            within_width(variant.entries.len())?;
            for junctor in JUNCTORS {
                if variant.has(junctor) && !variant.has("x-kubernetes-int-or-string") {
                    self.junctor(variant, junctor, name)?;
                }
            }
            if !variant.has("enum")
                && let Some(value) = variant.get("const").cloned()
            {
                let ty = variant.text("type").or(outer.text("type"));
                self.is_exact &= ty.is_none() || compares_exactly(ty, std::slice::from_ref(&value));
                variant.swap("const", "enum", Fragment::List(vec![value]));
            }
            if let Some(ty) = optional_type(variant) {
                variant.set("type", ty);
                variant.set_after("type", "nullable", Fragment::Bool(true));
            }
            outer.describe(&variant.take_prose().unwrap_or_default());
        }
        self.lift_type(outer, variants, place, name)?;
        self.lift_extensions(outer, variants, place, name)?;
        self.close(outer, variants)?;
        self.lift_properties(outer, variants, place)?;
        if let Some(items) = self.lift_part(outer.get("items"), variants, "items", name)? {
            outer.set_before(place, "items", items);
        }
        Ok(())
    }

    fn lift_type<'a>(
        &mut self,
        outer: &mut Draft<'a>,
        variants: &mut [Draft<'a>],
        place: &str,
        name: Option<&str>,
    ) -> Result<(), Conflict> {
        let typed = variants.iter().filter(|variant| variant.has("type")).count();
        self.is_exact &= outer.has("type") || typed == 0 || typed == variants.len();
        let nullable = variants.iter().filter(|variant| variant.flag("nullable") == Some(true)).count();
        for variant in variants.iter_mut() {
            let Some(ty) = variant.remove("type") else { continue };
            match outer.get("type") {
                None => outer.set_before(place, "type", ty),
                Some(own) if same(own, &ty) => {}
                Some(own) if [own, &ty].iter().all(|ty| matches!(text(ty), Some("integer" | "number"))) => {
                    outer.set("type", string("number"));
                    self.is_exact = false;
                }
                Some(own) => return Err(conflict(name, "type", [Some(own), Some(&ty)])),
            }
        }
        if nullable > 0 && outer.flag("nullable") != Some(true) {
            outer.set_before(place, "nullable", Fragment::Bool(true));
        }
        // The server tries no branch on null, so null must suit all of them alike.
        self.is_exact &= nullable == 0 || (nullable == variants.len() && !variants.iter().any(|it| it.has("enum")));
        variants.iter_mut().for_each(|variant| drop(variant.remove("nullable")));
        Ok(())
    }

    /// Lifts the keywords that cannot be said for one variant alone.
    fn lift_extensions<'a>(
        &mut self,
        outer: &mut Draft<'a>,
        variants: &mut [Draft<'a>],
        place: &str,
        name: Option<&str>,
    ) -> Result<(), Conflict> {
        let is_lifted = |(keyword, value): &&(String, Fragment)| match &**keyword {
            "additionalProperties" => !same(value, &Fragment::Bool(false)),
            keyword => keyword == "default" || keyword.starts_with("x-kubernetes-"),
        };
        while let Some((keyword, value)) = variants.iter().find_map(|it| it.entries.iter().find(is_lifted)).cloned() {
            let mut others = variants.iter().map(|it| it.get(&keyword)).chain(outer.get(&keyword).map(Some));
            let odd = others.find(|other| !other.is_some_and(|other| same(other, &value)));
            match odd {
                _ if keyword == "default" => self.is_exact = false,
                Some(_) if keyword == PRESERVE => self.is_exact = false,
                Some(other) => return Err(conflict(name, &keyword, [Some(&value), other])),
                None => {}
            }
            variants.iter_mut().for_each(|variant| drop(variant.remove(&keyword)));
            if !outer.has(&keyword) {
                outer.set_before(place, &keyword, value);
            }
        }
        Ok(())
    }

    /// A variant with `additionalProperties: false` goes on refusing the other variants' fields.
    fn close(&mut self, outer: &Draft, variants: &mut [Draft]) -> Result<(), Conflict> {
        let mut all = outer.map("properties");
        for (field, _) in variants.iter().flat_map(|variant| variant.map("properties").entries) {
            within_width(all.entries.len())?;
            all.set(&field, Fragment::Null);
        }
        // Unless they are preserved, the server would prune the fields that a variant does not declare.
        self.is_exact &= all.is_empty() || outer.flag(PRESERVE) != Some(true);
        let mut written = 0;
        for variant in variants.iter_mut().filter(|variant| variant.flag("additionalProperties") == Some(false)) {
            let own = variant.map("properties");
            let present = |field: &str| Draft::single("required", Fragment::List(vec![string(field)])).into();
            let mut foreign: Vec<_> =
                all.entries.iter().filter(|it| !own.has(&it.0)).map(|it| present(&it.0)).collect();
            foreign.extend(variant.remove("not"));
            written += foreign.len();
            within_width(written / 10)?;
            match foreign.len() {
                0 => drop(variant.remove("additionalProperties")),
                1 => variant.swap("additionalProperties", "not", foreign.remove(0)),
                _ => {
                    variant.swap("additionalProperties", "not", Draft::single("anyOf", Fragment::List(foreign)).into())
                }
            }
        }
        Ok(())
    }

    fn lift_properties<'a>(
        &mut self,
        outer: &mut Draft<'a>,
        variants: &mut [Draft<'a>],
        place: &str,
    ) -> Result<(), Conflict> {
        let mut declared = outer.map("properties");
        let mut maps: Vec<Draft> = variants.iter().map(|variant| variant.map("properties")).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        let fields: Vec<String> = maps.iter().flat_map(|map| &map.entries).map(|entry| entry.0.clone()).collect();
        for field in fields.iter().filter(|field| seen.insert(*field)) {
            if let Some(schema) = self.lift_part(declared.get(field), &mut maps, field, Some(field))? {
                declared.set(field, schema);
            }
        }
        for (variant, map) in variants.iter_mut().zip(maps) {
            if map.is_empty() { drop(variant.remove("properties")) } else { variant.set("properties", map.into()) }
        }
        if !fields.is_empty() {
            outer.set_before(place, "properties", declared.into());
        }
        Ok(())
    }

    /// The outer schema of what `holders` have under `key`: a field or a list's items. It leaves them the rest.
    fn lift_part<'a>(
        &mut self,
        declared: Option<&Fragment<'a>>,
        holders: &mut [Draft<'a>],
        key: &str,
        name: Option<&str>,
    ) -> Result<Option<Fragment<'a>>, Conflict> {
        let count = holders.len();
        let mut holders: Vec<_> =
            holders.iter_mut().filter(|it| it.get(key).is_some_and(|it| kind(it) == Kind::Map)).collect();
        let Some(first) = declared.or(holders.first().and_then(|holder| holder.get(key))).cloned() else {
            return Ok(None);
        };
        if holders.iter().all(|holder| holder.get(key).is_some_and(|schema| same(schema, &first))) {
            self.is_exact &= declared.is_some() || !has_default(&first);
            holders.iter_mut().for_each(|holder| drop(holder.remove(key)));
            return Ok(Some(first));
        }
        let mut outer = declared.map(Draft::of).unwrap_or_default();
        let mut parts: Vec<Draft> = holders.iter().map(|holder| holder.map(key)).collect();
        self.lift(&mut outer, &mut parts, "", name)?;
        // A tag's values are worth listing where editors and `kubectl explain` see them.
        if declared.is_none() && parts.len() == count && parts.iter().all(|part| part.has("enum")) {
            let mut values: Vec<Fragment> = Vec::new();
            for value in parts.iter().flat_map(|part| part.list("enum")) {
                within_width(values.len())?;
                values.extend((!values.iter().any(|other| same(other, &value))).then_some(value));
            }
            if let Some(ty) = type_of(&values)
                && !outer.has("type")
            {
                outer.set("type", string(ty));
            }
            outer.set("enum", Fragment::List(values));
        }
        for (holder, part) in holders.into_iter().zip(parts) {
            if part.is_empty() { drop(holder.remove(key)) } else { holder.set(key, part.into()) }
        }
        Ok(Some(outer.into()))
    }
}

/// The `T` of `type: [T, "null"]`.
fn optional_type<'a>(schema: &Draft<'a>) -> Option<Fragment<'a>> {
    let is_null = |ty: &Fragment| kind(ty) == Kind::Null || text(ty) == Some("null");
    match &schema.list("type")[..] {
        [ty, null] | [null, ty] if is_null(null) && !is_null(ty) => Some(ty.clone()),
        _ => None,
    }
}

/// A default would come to apply to every variant.
fn has_default(schema: &Fragment) -> bool {
    let schema = Draft::of(schema);
    let fields = schema.map("properties").entries.into_iter().map(|entry| entry.1);
    let branches = JUNCTORS.iter().flat_map(|junctor| schema.list(junctor));
    schema.has("default") || fields.chain(branches).chain(schema.get("items").cloned()).any(|it| has_default(&it))
}

/// The field of a variant that has only one, and requires it.
fn sole_field(variant: &Draft) -> Option<String> {
    match (&variant.list("required")[..], &variant.map("properties").entries[..]) {
        ([required], [(field, _)]) if text(required) == Some(field) => Some(field.clone()),
        _ => None,
    }
}

/// Takes a branch's title and description, as a list item that names the branch by its tag or its field.
fn labelled_prose(branch: &mut Draft) -> Option<String> {
    let prose = branch.take_prose()?;
    let tag = branch.map("properties").entries.iter().find_map(|(_, schema)| {
        let schema = Draft::of(schema);
        let values = schema.get("const").map_or_else(|| schema.list("enum"), |value| vec![value.clone()]);
        if let [value] = &values[..] { text(value).map(str::to_owned) } else { None }
    });
    let label = tag.or_else(|| items(branch.get("required")?).first().and_then(text).map(str::to_owned));
    Some(label.map_or_else(|| format!("- {prose}"), |label| format!("- {label}: {prose}")))
}
