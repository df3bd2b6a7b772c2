//! The switches by which one release's CEL differs from another's. The host knows which release has which.

use crdcheck_formats::url::Brackets;
use crdcheck_regex::Syntax;

/// Functions, macros and names that Kubernetes added together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    /// The operators, conversions and macros of CEL itself.
    Standard,
    Regex,
    Strings,
    /// `format` and `strings.quote`.
    StringFormatting,
    Optional,
    /// `first`, `last` and `unwrap`.
    OptionalLists,
    /// `optional_type`.
    OptionalTypeName,
    Lists,
    Sets,
    Urls,
    Quantity,
    Network,
    Semver,
    Format,
    Authorizer,
    AuthorizerSelectors,
    /// `all(key, value, …)`, `transformMap` and the like.
    TwoVariableLoops,
    /// `sort`, `slice` and the like.
    ListExtensions,
    /// `self.namespace`, beside `self.__namespace__`.
    ReservedWordFields,
    /// `optMap` and `optFlatMap` on a value with a part whose type has to be inferred, such as `[]`.
    OptMapOfInferredTypes,
}

/// Something that only older releases do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// The type checker does not look at the literal arguments of `matches`, `duration` and `timestamp`.
    UncheckedLiterals,
    /// Nor at a literal template of `format`.
    UncheckedTemplates,
    /// `'\ud800'` stands for U+FFFD.
    SurrogateEscapes,
    /// The result of a loop has no size.
    UnsizedLoopResults,
    /// The estimate looks a size up anew each time, and only by the value's path. So it knows none for an optional,
    /// for `dyn(…)`, or for the items of a list that the expression builds.
    SizesByPathOnly,
    /// Parsing a quantity costs 1, however long the text.
    FlatQuantityCost,
    /// `==` on addresses, URLs and quantities is costed by their sizes, which the estimate does not know.
    CostlyLibraryEquality,
    /// `optMap` pays for its variable even if it never reads it.
    EagerOptMap,
    /// `indexOf` and `lastIndexOf` fail from an offset at or past the end.
    SearchFailsPastTheEnd,
    /// `lastIndexOf` fails on an empty string.
    BackwardSearchFailsOnEmpty,
    /// `containsCIDR` holds only for a range that starts at the same address.
    ContainsCidrOnlyAtStart,
    /// A URL's host may have anything in square brackets.
    AnythingInBrackets,
    /// `%e` puts narrow spaces around its `×`.
    SpacedScientificNotation,
    /// An object with a null field equals no other.
    NullFieldsDiffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    libraries: u32,
    quirks: u32,
    pub patterns: Syntax,
}

impl Language {
    /// Every library, and no quirk.
    pub const NEWEST: Language = Language { libraries: u32::MAX, quirks: 0, patterns: Syntax::NEWEST };

    #[must_use]
    pub const fn without(self, library: Library) -> Language {
        Language { libraries: self.libraries & !(1 << library as u32), ..self }
    }

    #[must_use]
    pub const fn with(self, quirk: Quirk) -> Language {
        Language { quirks: self.quirks | (1 << quirk as u32), ..self }
    }

    pub fn has(self, library: Library) -> bool {
        self.libraries & (1 << library as u32) != 0
    }

    pub(crate) fn brackets(self) -> Brackets {
        if self.has_quirk(Quirk::AnythingInBrackets) { Brackets::Anything } else { Brackets::Ipv6Address }
    }

    pub fn has_quirk(self, quirk: Quirk) -> bool {
        self.quirks & (1 << quirk as u32) != 0
    }
}
