//! The CEL of each version of Kubernetes: which row of the table of changes sets which of the compiler's switches.

use crdcheck_cel::{Language, Library, Quirk};
use crdcheck_model::{Change, KubernetesVersion, changes};

use crate::newer::pattern_syntax;

/// A server has these a version before it accepts them in a new expression, so that it can be rolled back.
const STAGED_LIBRARIES: &[(Library, Change)] = &[
    (Library::Sets, changes::CEL_SETS_AND_FORMATTING),
    (Library::StringFormatting, changes::CEL_SETS_AND_FORMATTING),
    (Library::Network, changes::CEL_NETWORK),
    (Library::Format, changes::CEL_NAMED_FORMATS),
    (Library::ReservedWordFields, changes::CEL_RESERVED_WORDS_AS_FIELDS),
    (Library::AuthorizerSelectors, changes::CEL_AUTHORIZER_SELECTORS),
    (Library::TwoVariableLoops, changes::CEL_TWO_VARIABLE_LOOPS),
    (Library::Semver, changes::CEL_SEMVER),
    (Library::ListExtensions, changes::CEL_LIST_EXTENSIONS),
];

/// These came with a newer release of CEL itself, for new and stored expressions at once.
const OTHER_LIBRARIES: &[(Library, Change)] = &[
    (Library::OptionalTypeName, changes::CEL_OPTIONAL_TYPE_NAME),
    (Library::OptMapOfInferredTypes, changes::CEL_OPT_MAP_OF_INFERRED_TYPES),
    (Library::OptionalLists, changes::CEL_OPTIONAL_LISTS),
];

/// Each with the change that ended it.
const QUIRKS: &[(Quirk, Change)] = &[
    (Quirk::UncheckedLiterals, changes::CEL_CHECKS_LITERALS),
    (Quirk::UncheckedTemplates, changes::CEL_CHECKS_TEMPLATES),
    (Quirk::SurrogateEscapes, changes::CEL_REFUSES_SURROGATES),
    (Quirk::UnsizedLoopResults, changes::CEL_SIZES_LOOP_RESULTS),
    (Quirk::SizesByPathOnly, changes::CEL_TRACKS_SIZES),
    (Quirk::FlatQuantityCost, changes::CEL_CHARGES_FOR_QUANTITIES),
    (Quirk::CostlyLibraryEquality, changes::CEL_CHEAP_LIBRARY_EQUALITY),
    (Quirk::SearchFailsPastTheEnd, changes::CEL_INDEX_OF_PAST_THE_END),
    (Quirk::BackwardSearchFailsOnEmpty, changes::CEL_LAST_INDEX_OF_EMPTY),
    (Quirk::ContainsCidrOnlyAtStart, changes::CEL_CONTAINS_INNER_CIDR),
    (Quirk::AnythingInBrackets, changes::STRICT_URL_BRACKETS),
    (Quirk::EagerOptMap, changes::CEL_LAZY_OPT_MAP),
    (Quirk::SpacedScientificNotation, changes::CEL_SCIENTIFIC_NOTATION),
    (Quirk::NullFieldsDiffer, changes::CEL_NULL_FIELDS_ARE_EQUAL),
];

/// `is_stored` says that the server already holds the expression.
pub fn language(version: KubernetesVersion, is_stored: bool) -> Language {
    let mut language = Language::NEWEST;
    language.patterns = pattern_syntax(version);
    let staged = if is_stored { version.next() } else { version };
    for (version, libraries) in [(staged, STAGED_LIBRARIES), (version, OTHER_LIBRARIES)] {
        for &(library, change) in libraries {
            if !version.has(change) {
                language = language.without(library);
            }
        }
    }
    for &(quirk, change) in QUIRKS {
        if !version.has(change) {
            language = language.with(quirk);
        }
    }
    language
}

/// The change from which a new expression may use a library, unless every version has it.
pub fn added_by(library: Library) -> Option<Change> {
    STAGED_LIBRARIES.iter().chain(OTHER_LIBRARIES).find(|row| row.0 == library).map(|row| row.1)
}
