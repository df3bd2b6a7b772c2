//! Static types, and the unification by which calls are matched to signatures.

use crate::DependencyId;
use crate::functions::Pattern;

/// An index into [`Types`]. Types without parameters have fixed indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type(u32);

macro_rules! simple_types {
    ($($constant:ident $name:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Simple { $($constant),* }
        impl Type { $(pub const $constant: Type = Type(Simple::$constant as u32);)* }
        const NAMES: &[&str] = &[$($name),*];
    };
}

simple_types! {
    DYN "dyn", ERROR "unknown", NULL "null",
    BOOL "bool", INT "int", UINT "uint", DOUBLE "double", STRING "string", BYTES "bytes",
    // From here on, a value may be compared with null.
    DURATION "duration", TIMESTAMP "timestamp", IP "IP", CIDR "CIDR",
    // From here on, the server regards them as objects.
    URL "URL", QUANTITY "Quantity", SEMVER "Semver", FORMAT "Format", EMPTY "Empty",
    AUTHORIZER "Authorizer", PATH_CHECK "PathCheck", GROUP_CHECK "GroupCheck", RESOURCE_CHECK "ResourceCheck",
    DECISION "Decision",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Simple,
    List(Type),
    Map(Type, Type),
    Optional(Type),
    /// The type of `int` or of `type(x)`.
    Meta(Type),
    /// A protobuf wrapper: the simple type, or null.
    Wrapper(Type),
    /// Each field has its own type, even if another has the same fields.
    Object(DependencyId),
    /// Not known yet, like the items of `[]`.
    Variable(Option<Type>),
}

impl Form {
    fn parameters(self) -> impl Iterator<Item = Type> {
        let pair = match self {
            Form::List(inner) | Form::Optional(inner) | Form::Meta(inner) => [Some(inner), None],
            Form::Map(key, value) => [Some(key), Some(value)],
            _ => [None, None],
        };
        pair.into_iter().flatten()
    }

    fn is_like(self, other: Form) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// A short rule can double a type's size at each step. One question gets this many steps, then a lenient answer.
const STEPS: u32 = 2000;

#[derive(Default)]
pub(crate) struct Types {
    /// With whether a variable occurs within.
    forms: Vec<(Form, bool)>,
    /// The earlier bindings of the variables that the current attempt has bound.
    undo: Vec<(Type, Form)>,
    steps: u32,
}

impl Types {
    pub fn form(&self, ty: Type) -> Form {
        (ty.0 as usize).checked_sub(NAMES.len()).map_or(Form::Simple, |index| self.forms[index].0)
    }

    fn is_open(&self, ty: Type) -> bool {
        (ty.0 as usize).checked_sub(NAMES.len()).is_some_and(|index| self.forms[index].1)
    }

    pub fn add(&mut self, form: Form) -> Type {
        let is_open = matches!(form, Form::Variable(_)) || form.parameters().any(|inner| self.is_open(inner));
        self.forms.push((form, is_open));
        Type((NAMES.len() + self.forms.len() - 1) as u32)
    }

    pub fn variable(&mut self) -> Type {
        self.add(Form::Variable(None))
    }

    pub fn is_object(&self, ty: Type) -> bool {
        (Type::URL.0..=Type::DECISION.0).contains(&ty.0) || matches!(self.form(ty), Form::Object(_))
    }

    /// The simple type inside a wrapper; any other type as it is.
    pub fn unwrapped(&self, ty: Type) -> Type {
        if let Form::Wrapper(inner) = self.form(ty) { inner } else { ty }
    }

    fn step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= STEPS
    }

    /// The type of a signature's pattern, with `variables` standing for its `A` and `B`.
    pub fn instantiate(&mut self, pattern: &Pattern, variables: &mut [Option<Type>; 2]) -> Type {
        let form = match *pattern {
            Pattern::Is(ty) => return ty,
            Pattern::Any(index) => return *variables[index as usize].get_or_insert_with(|| self.variable()),
            Pattern::List(item) => Form::List(self.instantiate(item, variables)),
            Pattern::Map(key, value) => Form::Map(self.instantiate(key, variables), self.instantiate(value, variables)),
            Pattern::Optional(inner) => Form::Optional(self.instantiate(inner, variables)),
            Pattern::Meta(inner) => Form::Meta(self.instantiate(inner, variables)),
        };
        self.add(form)
    }

    /// A quick test that rules out most overloads.
    pub fn cannot_fit(&self, ty: Type, pattern: &Pattern) -> bool {
        match (self.form(ty), pattern) {
            (Form::Variable(_) | Form::Wrapper(_), _) | (_, Pattern::Any(_) | Pattern::Is(Type::DYN)) => false,
            (Form::Simple, _) if ty.0 <= Type::NULL.0 => false,
            (_, Pattern::Is(wanted)) => ty != *wanted,
            (form, _) => form == Form::Simple,
        }
    }

    /// Whether each type fits its partner. Variables are bound only if all do.
    pub fn fit_all(&mut self, given: &[Type], wanted: &[Type]) -> bool {
        self.steps = 0;
        self.undo.clear();
        let fits = given.iter().zip(wanted).all(|(&given, &wanted)| self.unify(given, wanted));
        while !fits && let Some((variable, form)) = self.undo.pop() {
            self.forms[variable.0 as usize - NAMES.len()].0 = form;
        }
        fits
    }

    pub fn fits(&mut self, given: Type, wanted: Type) -> bool {
        self.fit_all(&[given], &[wanted])
    }

    fn unify(&mut self, left: Type, right: Type) -> bool {
        if left == right || !self.step() {
            return true;
        }
        let is_anything = |ty| ty == Type::DYN || ty == Type::ERROR;
        match (self.form(left), self.form(right)) {
            (_, Form::Variable(Some(_))) => self.bind(right, left),
            (_, Form::Variable(None)) if self.bind(right, left) => true,
            (Form::Variable(_), _) => self.bind(left, right),
            _ if is_anything(left) || is_anything(right) => true,
            _ if left == Type::NULL => self.admits_null(right),
            _ if right == Type::NULL => self.admits_null(left),
            (Form::Meta(_), Form::Meta(_)) => true,
            (Form::Object(a), Form::Object(b)) => a == b,
            (Form::Simple | Form::Wrapper(_), _) => self.unwrapped(left) == self.unwrapped(right),
            (a, b) => a.is_like(b) && a.parameters().zip(b.parameters()).all(|(a, b)| self.unify(a, b)),
        }
    }

    fn admits_null(&self, ty: Type) -> bool {
        match self.form(ty) {
            Form::Simple => ty.0 >= Type::DURATION.0,
            form => matches!(form, Form::Optional(_) | Form::Object(_) | Form::Wrapper(_)),
        }
    }

    /// Makes `variable` stand for `ty`, or for whichever is wider of `ty` and what it already stands for.
    fn bind(&mut self, variable: Type, ty: Type) -> bool {
        let before = self.form(variable);
        let (target, was_bound) = match before {
            Form::Variable(Some(bound)) if self.identical(ty, bound) => return true,
            Form::Variable(Some(bound)) if !self.unify(ty, bound) => return false,
            Form::Variable(Some(bound)) => (self.wider(ty, bound), true),
            _ => (ty, false),
        };
        if self.occurs(variable, target) {
            return was_bound || self.steps > STEPS;
        }
        self.undo.push((variable, self.form(variable)));
        self.forms[variable.0 as usize - NAMES.len()].0 = Form::Variable(Some(target));
        true
    }

    fn occurs(&mut self, variable: Type, within: Type) -> bool {
        self.is_open(within)
            && (variable == within
                || !self.step()
                || match self.form(within) {
                    Form::Variable(bound) => bound.is_some_and(|bound| self.occurs(variable, bound)),
                    form => form.parameters().any(|inner| self.occurs(variable, inner)),
                })
    }

    /// Of two types that fit each other, the one that says less.
    pub fn wider(&mut self, left: Type, right: Type) -> Type {
        if self.covers(left, right) { left } else { right }
    }

    fn covers(&mut self, wide: Type, narrow: Type) -> bool {
        let (a, b) = (self.form(wide), self.form(narrow));
        match (a, b) {
            _ if wide == Type::DYN || !self.step() => true,
            (Form::Variable(_), _) | (Form::Meta(_), Form::Meta(_)) => true,
            (Form::List(_) | Form::Map(..) | Form::Optional(_), _) => {
                a.is_like(b) && a.parameters().zip(b.parameters()).all(|(a, b)| self.covers(a, b))
            }
            _ => self.identical(wide, narrow),
        }
    }

    pub fn same(&mut self, left: Type, right: Type) -> bool {
        self.steps = 0;
        self.identical(left, right)
    }

    fn identical(&mut self, left: Type, right: Type) -> bool {
        self.unwrapped(left) == self.unwrapped(right)
            || !self.step()
            || match (self.form(left), self.form(right)) {
                (Form::Object(a), Form::Object(b)) => a == b,
                (Form::Simple | Form::Wrapper(_) | Form::Variable(_), _) => false,
                (a, b) => a.is_like(b) && a.parameters().zip(b.parameters()).all(|(a, b)| self.identical(a, b)),
            }
    }

    /// With each bound variable replaced by what it stands for.
    pub fn resolve(&mut self, ty: Type) -> Type {
        self.steps = 0;
        self.substitute(ty, false)
    }

    /// The same, with `dyn` for the variables that are still free.
    pub fn settle(&mut self, ty: Type) -> Type {
        self.steps = 0;
        self.substitute(ty, true)
    }

    fn substitute(&mut self, ty: Type, is_final: bool) -> Type {
        if !self.is_open(ty) {
            return ty;
        }
        let form = match self.form(ty) {
            _ if !self.step() => return Type::DYN,
            Form::Variable(Some(bound)) => return self.substitute(bound, is_final),
            Form::List(item) => Form::List(self.substitute(item, is_final)),
            Form::Map(key, value) => Form::Map(self.substitute(key, is_final), self.substitute(value, is_final)),
            Form::Optional(inner) => Form::Optional(self.substitute(inner, is_final)),
            Form::Meta(inner) => Form::Meta(self.substitute(inner, is_final)),
            _ => return if is_final { Type::DYN } else { ty },
        };
        self.add(form)
    }

    pub fn name(&mut self, ty: Type) -> String {
        let ty = self.settle(ty);
        self.spell(ty, 5)
    }

    fn spell(&self, ty: Type, depth: u32) -> String {
        let inner = |ty| if depth == 0 { "…".to_owned() } else { self.spell(ty, depth - 1) };
        match self.form(ty) {
            Form::Simple => ty.simple_name().to_owned(),
            Form::List(item) => format!("list({})", inner(item)),
            Form::Map(key, value) => format!("map({}, {})", inner(key), inner(value)),
            Form::Optional(value) => format!("optional({})", inner(value)),
            Form::Meta(value) => format!("type({})", inner(value)),
            Form::Wrapper(value) => format!("wrapper({})", inner(value)),
            Form::Object(_) => "object".to_owned(),
            Form::Variable(_) => "dyn".to_owned(),
        }
    }
}

impl Type {
    pub fn simple_name(self) -> &'static str {
        NAMES.get(self.0 as usize).copied().unwrap_or_default()
    }
}
