//! Every operator and function that the server declares, with its signatures.
//!
//! The order of a function's signatures matters: the first that fits binds the type of an empty list's items.

use std::fmt;

use crate::language::Library;
use crate::types::Type;

/// A parameter or result type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Is(Type),
    /// Any type, the same wherever the number recurs.
    Any(u8),
    List(&'static Pattern),
    Map(&'static Pattern, &'static Pattern),
    Optional(&'static Pattern),
    Meta(&'static Pattern),
}

pub(crate) struct Overload {
    /// Called as `first.name(rest)`.
    pub is_method: bool,
    pub parameters: &'static [Pattern],
    pub result: Pattern,
}

const fn global(parameters: &'static [Pattern], result: Pattern) -> Overload {
    Overload { is_method: false, parameters, result }
}

const fn method(parameters: &'static [Pattern], result: Pattern) -> Overload {
    Overload { is_method: true, parameters, result }
}

macro_rules! patterns {
    ($($name:ident)*) => { $(pub(crate) const $name: Pattern = Pattern::Is(Type::$name);)* };
}

patterns! {
    DYN BOOL INT UINT DOUBLE STRING BYTES DURATION TIMESTAMP IP CIDR URL QUANTITY SEMVER FORMAT
    AUTHORIZER PATH_CHECK GROUP_CHECK RESOURCE_CHECK DECISION
}

const A: Pattern = Pattern::Any(0);
const B: Pattern = Pattern::Any(1);
pub(crate) const LIST: Pattern = Pattern::List(&A);
pub(crate) const MAP: Pattern = Pattern::Map(&A, &B);
const OPTIONAL: Pattern = Pattern::Optional(&A);
const STRINGS: Pattern = Pattern::List(&STRING);

/// A method of lists of each type named, which the result may refer to as `ITEM`.
macro_rules! on_lists_of {
    ($($item:ident)* => $alias:ident, $result:expr) => {
        &[$({
            const $alias: Pattern = $item;
            method(&[Pattern::List(&$alias)], $result)
        }),*]
    };
}

macro_rules! each_from {
    ($($from:ident)* => $result:ident) => { &[$(global(&[$from], $result)),*] };
}

macro_rules! pairs {
    ($($left:ident $right:ident => $result:ident),*) => { &[$(global(&[$left, $right], $result)),*] };
}

type Overloads = &'static [Overload];

const ORDERING: Overloads = pairs! {
    BOOL BOOL => BOOL, INT INT => BOOL, INT DOUBLE => BOOL, INT UINT => BOOL, UINT UINT => BOOL, UINT DOUBLE => BOOL,
    UINT INT => BOOL, DOUBLE DOUBLE => BOOL, DOUBLE INT => BOOL, DOUBLE UINT => BOOL, STRING STRING => BOOL,
    BYTES BYTES => BOOL, TIMESTAMP TIMESTAMP => BOOL, DURATION DURATION => BOOL
};
const SCALING: Overloads = pairs! { DOUBLE DOUBLE => DOUBLE, INT INT => INT, UINT UINT => UINT };
const EXTREME: Overloads = on_lists_of!(INT UINT DOUBLE BOOL DURATION TIMESTAMP STRING BYTES => ITEM, ITEM);
const TEXT_TEST: Overloads = &[method(&[STRING, STRING], BOOL)];
const TEXT_CHANGE: Overloads = &[method(&[STRING], STRING)];
const PARSES: Overloads = &[global(&[STRING], BOOL)];
const SEARCH: Overloads =
    &[method(&[LIST, A], INT), method(&[STRING, STRING], INT), method(&[STRING, STRING, INT], INT)];
const DATE_PART: Overloads = &[method(&[TIMESTAMP], INT), method(&[TIMESTAMP, STRING], INT)];
const TIME_PART: Overloads = &[method(&[TIMESTAMP], INT), method(&[TIMESTAMP, STRING], INT), method(&[DURATION], INT)];
const SET_TEST: Overloads = &[global(&[LIST, LIST], BOOL)];
const URL_PART: Overloads = &[method(&[URL], STRING)];
const IP_TEST: Overloads = &[method(&[IP], BOOL)];
const ORDER_TEST: Overloads = &[method(&[QUANTITY, QUANTITY], BOOL), method(&[SEMVER, SEMVER], BOOL)];
const QUANTITY_SUM: Overloads = &[method(&[QUANTITY, QUANTITY], QUANTITY), method(&[QUANTITY, INT], QUANTITY)];
const VERSION_PART: Overloads = &[method(&[SEMVER], INT)];
const NAMED_FORMAT: Overloads = &[global(&[], FORMAT)];
const NARROW_CHECK: Overloads = &[method(&[RESOURCE_CHECK, STRING], RESOURCE_CHECK)];

macro_rules! functions {
    ($($variant:ident $name:literal $summary:literal $overloads:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Function { $($variant),* }

        static TABLE: &[(Function, &str, &str, Overloads)] = &[$((Function::$variant, $name, $summary, $overloads)),*];
    };
}

functions! {
    Choose "?:" "" &[global(&[BOOL, A, A], A)];
    Not "!" "" &[global(&[BOOL], BOOL)];
    Negate "-" "" &[global(&[DOUBLE], DOUBLE), global(&[INT], INT)];
    Equal "==" "" &[global(&[A, A], BOOL)];
    NotEqual "!=" "" &[global(&[A, A], BOOL)];
    Less "<" "" ORDERING;
    LessEqual "<=" "" ORDERING;
    Greater ">" "" ORDERING;
    GreaterEqual ">=" "" ORDERING;
    In "in" "" &[global(&[A, LIST], BOOL), global(&[A, MAP], BOOL)];
    Plus "+" "" pairs! {
        BYTES BYTES => BYTES, DOUBLE DOUBLE => DOUBLE, DURATION DURATION => DURATION, DURATION TIMESTAMP => TIMESTAMP,
        TIMESTAMP DURATION => TIMESTAMP, INT INT => INT, LIST LIST => LIST, STRING STRING => STRING, UINT UINT => UINT
    };
    Minus "-" "" pairs! {
        DOUBLE DOUBLE => DOUBLE, DURATION DURATION => DURATION, INT INT => INT, TIMESTAMP DURATION => TIMESTAMP,
        TIMESTAMP TIMESTAMP => DURATION, UINT UINT => UINT
    };
    Times "*" "" SCALING;
    Divide "/" "" SCALING;
    Remainder "%" "" pairs! { INT INT => INT, UINT UINT => UINT };
    Index "[]" "" &[
        global(&[LIST, INT], A),
        global(&[MAP, A], B),
        global(&[Pattern::Optional(&LIST), INT], OPTIONAL),
        global(&[Pattern::Optional(&MAP), A], Pattern::Optional(&B)),
    ];
    OptionalIndex "[?]" "" &[
        global(&[LIST, INT], OPTIONAL),
        global(&[Pattern::Optional(&LIST), INT], OPTIONAL),
        global(&[MAP, A], Pattern::Optional(&B)),
        global(&[Pattern::Optional(&MAP), A], Pattern::Optional(&B)),
    ];

    Size "size" "The number of characters, bytes, items or entries." &[
        global(&[BYTES], INT), method(&[BYTES], INT), global(&[LIST], INT), method(&[LIST], INT),
        global(&[MAP], INT), method(&[MAP], INT), global(&[STRING], INT), method(&[STRING], INT),
    ];
    ToType "type" "The type of a value, to compare with `int` or `string`." &[global(&[A], Pattern::Meta(&A))];
    ToDyn "dyn" "The same value, with its type checked only at run time." &[global(&[A], DYN)];
    ToBool "bool" "Converts to a bool." each_from!(BOOL STRING => BOOL);
    ToBytes "bytes" "Converts to bytes." each_from!(BYTES STRING => BYTES);
    ToDouble "double" "Converts to a double." each_from!(DOUBLE INT STRING UINT => DOUBLE);
    ToDuration "duration" "Reads a duration such as `1h30m`." each_from!(DURATION INT STRING => DURATION);
    ToInt "int" "Converts to an int." each_from!(INT DOUBLE DURATION STRING TIMESTAMP UINT => INT);
    ToString "string" "Converts to a string."
        each_from!(STRING BOOL BYTES DOUBLE DURATION INT TIMESTAMP UINT IP CIDR => STRING);
    ToTimestamp "timestamp" "Reads an RFC 3339 time, or seconds since 1970." each_from!(TIMESTAMP INT STRING => TIMESTAMP);
    ToUint "uint" "Converts to a uint." each_from!(UINT DOUBLE INT STRING => UINT);

    Contains "contains" "Whether the text occurs in the string." TEXT_TEST;
    StartsWith "startsWith" "Whether the string starts with the text." TEXT_TEST;
    EndsWith "endsWith" "Whether the string ends with the text." TEXT_TEST;
    Matches "matches" "Whether an RE2 pattern matches anywhere in the string."
        &[global(&[STRING, STRING], BOOL), method(&[STRING, STRING], BOOL)];
    Find "find" "The first match of an RE2 pattern, or an empty string." &[method(&[STRING, STRING], STRING)];
    FindAll "findAll" "The matches of an RE2 pattern, up to an optional limit."
        &[method(&[STRING, STRING], STRINGS), method(&[STRING, STRING, INT], STRINGS)];
    CharAt "charAt" "The character at an index." &[method(&[STRING, INT], STRING)];
    IndexOf "indexOf" "The index of the first occurrence, or -1." SEARCH;
    LastIndexOf "lastIndexOf" "The index of the last occurrence, or -1." SEARCH;
    LowerAscii "lowerAscii" "With ASCII letters in lower case." TEXT_CHANGE;
    UpperAscii "upperAscii" "With ASCII letters in upper case." TEXT_CHANGE;
    Trim "trim" "Without white space at either end." TEXT_CHANGE;
    Replace "replace" "With one text replaced by another, up to an optional number of times."
        &[method(&[STRING, STRING, STRING], STRING), method(&[STRING, STRING, STRING, INT], STRING)];
    Split "split" "The parts between separators, up to an optional number of parts."
        &[method(&[STRING, STRING], STRINGS), method(&[STRING, STRING, INT], STRINGS)];
    Substring "substring" "The characters from one index, up to an optional other."
        &[method(&[STRING, INT], STRING), method(&[STRING, INT, INT], STRING)];
    Format "format" "Fills in `%s`, `%d`, `%f`, `%e`, `%b`, `%x` and `%o` from a list."
        &[method(&[STRING, Pattern::List(&DYN)], STRING)];
    Quote "strings.quote" "The string in double quotes, with escapes." &[global(&[STRING], STRING)];
    Join "join" "The strings joined, with an optional separator."
        &[method(&[STRINGS], STRING), method(&[STRINGS, STRING], STRING)];

    GetFullYear "getFullYear" "The year, in UTC or a given time zone." DATE_PART;
    GetMonth "getMonth" "The month, from 0 for January." DATE_PART;
    GetDayOfYear "getDayOfYear" "The day of the year, from 0." DATE_PART;
    GetDayOfMonth "getDayOfMonth" "The day of the month, from 0." DATE_PART;
    GetDate "getDate" "The day of the month, from 1." DATE_PART;
    GetDayOfWeek "getDayOfWeek" "The day of the week, from 0 for Sunday." DATE_PART;
    GetHours "getHours" "The hour of a time, or a duration in whole hours." TIME_PART;
    GetMinutes "getMinutes" "The minute of a time, or a duration in whole minutes." TIME_PART;
    GetSeconds "getSeconds" "The second of a time, or a duration in whole seconds." TIME_PART;
    GetMilliseconds "getMilliseconds" "The millisecond of a time, or a duration in milliseconds." TIME_PART;

    OptionalOf "optional.of" "An optional that holds the value." &[global(&[A], OPTIONAL)];
    OptionalOfNonZero "optional.ofNonZeroValue" "An optional that holds the value unless it is zero or empty."
        &[global(&[A], OPTIONAL)];
    OptionalNone "optional.none" "An optional without a value." &[global(&[], OPTIONAL)];
    Unwrap "optional.unwrap" "The values of the optionals that have one." &[global(&[Pattern::List(&OPTIONAL)], LIST)];
    UnwrapOpt "unwrapOpt" "The values of the optionals that have one." &[method(&[Pattern::List(&OPTIONAL)], LIST)];
    Value "value" "The value; an error if there is none." &[method(&[OPTIONAL], A)];
    HasValue "hasValue" "Whether there is a value." &[method(&[OPTIONAL], BOOL)];
    Or "or" "This optional if it has a value, else the other." &[method(&[OPTIONAL, OPTIONAL], OPTIONAL)];
    OrValue "orValue" "The value if there is one, else the given one." &[method(&[OPTIONAL, A], A)];

    First "first" "The first item, as an optional." &[method(&[LIST], OPTIONAL)];
    Last "last" "The last item, as an optional." &[method(&[LIST], OPTIONAL)];
    IsSorted "isSorted" "Whether no item is less than the one before."
        on_lists_of!(INT UINT DOUBLE BOOL DURATION TIMESTAMP STRING BYTES => ITEM, BOOL);
    Sum "sum" "The sum of the items." on_lists_of!(INT UINT DOUBLE DURATION => ITEM, ITEM);
    Min "min" "The least item; an error if there is none." EXTREME;
    Max "max" "The greatest item; an error if there is none." EXTREME;
    SetsContains "sets.contains" "Whether the first list has every item of the second." SET_TEST;
    SetsEquivalent "sets.equivalent" "Whether each list has every item of the other." SET_TEST;
    SetsIntersects "sets.intersects" "Whether the lists have an item in common." SET_TEST;

    ToUrl "url" "Reads an absolute URL or an absolute path." &[global(&[STRING], URL)];
    IsUrl "isURL" "Whether the string is an absolute URL or an absolute path." PARSES;
    GetScheme "getScheme" "The scheme, such as `https`." URL_PART;
    GetHost "getHost" "The host with its port." URL_PART;
    GetHostname "getHostname" "The host without its port or brackets." URL_PART;
    GetPort "getPort" "The port, or an empty string." URL_PART;
    GetEscapedPath "getEscapedPath" "The path, percent-encoded." URL_PART;
    GetQuery "getQuery" "The values of each query parameter." &[method(&[URL], Pattern::Map(&STRING, &STRINGS))];

    ToQuantity "quantity" "Reads a quantity such as `1.5Gi`." &[global(&[STRING], QUANTITY)];
    IsQuantity "isQuantity" "Whether the string is a quantity." PARSES;
    Sign "sign" "The sign of a quantity: -1, 0 or 1." &[global(&[QUANTITY], INT)];
    IsGreaterThan "isGreaterThan" "Whether it is greater than the other." ORDER_TEST;
    IsLessThan "isLessThan" "Whether it is less than the other." ORDER_TEST;
    CompareTo "compareTo" "-1, 0 or 1 as it is less than, equal to or greater than the other."
        &[method(&[QUANTITY, QUANTITY], INT), method(&[SEMVER, SEMVER], INT)];
    AsApproximateFloat "asApproximateFloat" "The nearest double." &[method(&[QUANTITY], DOUBLE)];
    AsInteger "asInteger" "The quantity as an int; an error unless `isInteger()`." &[method(&[QUANTITY], INT)];
    IsInteger "isInteger" "Whether `asInteger()` succeeds." &[method(&[QUANTITY], BOOL)];
    Add "add" "The sum." QUANTITY_SUM;
    Sub "sub" "The difference." QUANTITY_SUM;

    ToIp "ip" "Reads an IP address, or gives the address of a CIDR." &[global(&[STRING], IP), method(&[CIDR], IP)];
    IsIp "isIP" "Whether the string is an IPv4 or IPv6 address." PARSES;
    IsCanonical "ip.isCanonical" "Whether the address is written in its canonical form." PARSES;
    Family "family" "4 or 6." &[method(&[IP], INT)];
    IsUnspecified "isUnspecified" "Whether it is `0.0.0.0` or `::`." IP_TEST;
    IsLoopback "isLoopback" "Whether it is a loopback address." IP_TEST;
    IsLinkLocalMulticast "isLinkLocalMulticast" "Whether it is a link-local multicast address." IP_TEST;
    IsLinkLocalUnicast "isLinkLocalUnicast" "Whether it is a link-local unicast address." IP_TEST;
    IsGlobalUnicast "isGlobalUnicast" "Whether it is a global unicast address, private ones included." IP_TEST;
    ToCidr "cidr" "Reads a range such as `10.0.0.0/8`." &[global(&[STRING], CIDR)];
    IsCidr "isCIDR" "Whether the string is an address with a prefix length." PARSES;
    ContainsIp "containsIP" "Whether the range holds the address."
        &[method(&[CIDR, STRING], BOOL), method(&[CIDR, IP], BOOL)];
    ContainsCidr "containsCIDR" "Whether the range holds all of the other."
        &[method(&[CIDR, STRING], BOOL), method(&[CIDR, CIDR], BOOL)];
    PrefixLength "prefixLength" "The number of bits in the prefix." &[method(&[CIDR], INT)];
    Masked "masked" "The range with its host bits cleared." &[method(&[CIDR], CIDR)];

    ToSemver "semver" "Reads a semantic version; with `true`, also forms such as `v1.2`."
        &[global(&[STRING], SEMVER), global(&[STRING, BOOL], SEMVER)];
    IsSemver "isSemver" "Whether the string is a semantic version; with `true`, also a form such as `v1.2`."
        &[global(&[STRING], BOOL), global(&[STRING, BOOL], BOOL)];
    Major "major" "The major version." VERSION_PART;
    Minor "minor" "The minor version." VERSION_PART;
    Patch "patch" "The patch version." VERSION_PART;

    Validate "validate" "What is wrong with the string, or no value if it has the format."
        &[method(&[FORMAT, STRING], Pattern::Optional(&STRINGS))];
    FormatNamed "format.named" "The format with this name, if any." &[global(&[STRING], Pattern::Optional(&FORMAT))];
    DnsLabel "format.dns1123Label" "A DNS label." NAMED_FORMAT;
    DnsSubdomain "format.dns1123Subdomain" "A DNS subdomain." NAMED_FORMAT;
    LetterLabel "format.dns1035Label" "A DNS label that starts with a letter." NAMED_FORMAT;
    DnsLabelPrefix "format.dns1123LabelPrefix" "The start of a DNS label." NAMED_FORMAT;
    DnsSubdomainPrefix "format.dns1123SubdomainPrefix" "The start of a DNS subdomain." NAMED_FORMAT;
    LetterLabelPrefix "format.dns1035LabelPrefix" "The start of a DNS label that starts with a letter." NAMED_FORMAT;
    QualifiedName "format.qualifiedName" "The key of a label or an annotation." NAMED_FORMAT;
    LabelValue "format.labelValue" "The value of a label." NAMED_FORMAT;
    Uri "format.uri" "An absolute URL or an absolute path." NAMED_FORMAT;
    Uuid "format.uuid" "A UUID." NAMED_FORMAT;
    Base64 "format.byte" "Base64." NAMED_FORMAT;
    Date "format.date" "A date such as `2024-02-29`." NAMED_FORMAT;
    DateTime "format.datetime" "An RFC 3339 time." NAMED_FORMAT;

    AuthorizerPath "path" "A check for a path that is no resource, such as `/healthz`."
        &[method(&[AUTHORIZER, STRING], PATH_CHECK)];
    AuthorizerGroup "group" "A check for the resources of an API group." &[method(&[AUTHORIZER, STRING], GROUP_CHECK)];
    ServiceAccount "serviceAccount" "The authorizer of a service account, given its namespace and name."
        &[method(&[AUTHORIZER, STRING, STRING], AUTHORIZER)];
    CheckResource "resource" "Narrows the check to a resource, such as `pods`."
        &[method(&[GROUP_CHECK, STRING], RESOURCE_CHECK)];
    CheckSubresource "subresource" "Narrows the check to a subresource." NARROW_CHECK;
    CheckNamespace "namespace" "Narrows the check to a namespace." NARROW_CHECK;
    CheckName "name" "Narrows the check to one object." NARROW_CHECK;
    FieldSelector "fieldSelector" "Narrows the check to what a field selector picks."
        NARROW_CHECK;
    LabelSelector "labelSelector" "Narrows the check to what a label selector picks."
        NARROW_CHECK;
    Check "check" "Asks whether a verb, such as `get`, is allowed."
        &[method(&[PATH_CHECK, STRING], DECISION), method(&[RESOURCE_CHECK, STRING], DECISION)];
    Allowed "allowed" "Whether the authorizer allows it." &[method(&[DECISION], BOOL)];
    Errored "errored" "Whether the authorizer failed." &[method(&[DECISION], BOOL)];
    DecisionError "error" "Why the authorizer failed." &[method(&[DECISION], STRING)];
    DecisionReason "reason" "The reason that the authorizer gives." &[method(&[DECISION], STRING)];

    Slice "slice" "The items from one index up to another." &[method(&[LIST, INT, INT], LIST)];
    Flatten "flatten" "With the items of inner lists in their place, down to an optional depth."
        &[method(&[Pattern::List(&LIST)], LIST), method(&[Pattern::List(&DYN), INT], Pattern::List(&DYN))];
    Sort "sort" "The items in ascending order."
        on_lists_of!(INT UINT DOUBLE BOOL DURATION TIMESTAMP STRING BYTES => ITEM, Pattern::List(&ITEM));
    Range "lists.range" "The integers from 0 up to the given one." &[global(&[INT], Pattern::List(&INT))];
    Reverse "reverse" "The items from last to first." &[method(&[LIST], LIST)];
    Distinct "distinct" "The items without repeats." &[method(&[LIST], LIST)];
}

/// The function above at which each run of one library starts.
const LIBRARIES: &[(Function, Library)] = &[
    (Function::Find, Library::Regex),
    (Function::CharAt, Library::Strings),
    (Function::Format, Library::StringFormatting),
    (Function::Join, Library::Strings),
    (Function::GetFullYear, Library::Standard),
    (Function::OptionalOf, Library::Optional),
    (Function::Unwrap, Library::OptionalLists),
    (Function::Value, Library::Optional),
    (Function::First, Library::OptionalLists),
    (Function::IsSorted, Library::Lists),
    (Function::SetsContains, Library::Sets),
    (Function::ToUrl, Library::Urls),
    (Function::ToQuantity, Library::Quantity),
    (Function::ToIp, Library::Network),
    (Function::ToSemver, Library::Semver),
    (Function::Validate, Library::Format),
    (Function::AuthorizerPath, Library::Authorizer),
    (Function::FieldSelector, Library::AuthorizerSelectors),
    (Function::Check, Library::Authorizer),
    (Function::Slice, Library::ListExtensions),
];

impl Function {
    /// Every function that has a name, as opposed to the operators.
    pub fn all() -> impl Iterator<Item = Function> {
        TABLE[Function::Size as usize..].iter().map(|entry| entry.0)
    }

    pub fn named(name: &str) -> Option<Function> {
        Function::all().find(|function| function.name() == name)
    }

    /// The function `namespace.name`.
    pub fn within(namespace: &str, name: &str) -> Option<Function> {
        if !matches!(namespace, "optional" | "sets" | "strings" | "ip" | "format" | "lists") {
            return None;
        }
        Function::all().find(|function| function.name().split_once('.') == Some((namespace, name)))
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Empty for an operator.
    pub fn summary(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn overloads(self) -> Overloads {
        TABLE[self as usize].3
    }

    /// The overloads that have a bit in `chosen`.
    pub fn chosen(self, chosen: u16) -> impl Iterator<Item = &'static Overload> {
        self.overloads().iter().zip(0..).filter(move |(_, index)| chosen >> index & 1 == 1).map(|(found, _)| found)
    }

    pub fn library(self) -> Library {
        LIBRARIES.iter().rfind(|(first, _)| *first <= self).map_or(Library::Standard, |(_, library)| *library)
    }

    pub fn is_conversion(self) -> bool {
        (Function::ToType..=Function::ToUint).contains(&self)
    }

    pub fn is_ordering(self) -> bool {
        (Function::Less..=Function::GreaterEqual).contains(&self)
    }

    pub fn is_named_format(self) -> bool {
        (Function::DnsLabel..=Function::DateTime).contains(&self)
    }
}

impl Overload {
    /// As shown to the author: `string.split(string) -> list(string)`.
    pub fn signature(&self, name: &str) -> String {
        let (receiver, rest) = self.parameters.split_at(self.is_method.into());
        let receiver = receiver.first().map(|receiver| format!("{receiver}.")).unwrap_or_default();
        let rest: Vec<String> = rest.iter().map(Pattern::to_string).collect();
        format!("{receiver}{name}({}) -> {}", rest.join(", "), self.result)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pattern::Is(ty) => f.write_str(ty.simple_name()),
            Pattern::Any(index) => f.write_str(["A", "B"][*index as usize]),
            Pattern::List(item) => write!(f, "list({item})"),
            Pattern::Map(key, value) => write!(f, "map({key}, {value})"),
            Pattern::Optional(inner) => write!(f, "optional({inner})"),
            Pattern::Meta(inner) => write!(f, "type({inner})"),
        }
    }
}
