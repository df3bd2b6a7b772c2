//! All that differs between the versions of Kubernetes, under their default feature gates. A row gives the first minor
//! version with the behaviour. The kinds and fields of each version are data, in `bundled`.

use crate::kubernetes_version::{Change, KubernetesVersion};

const fn since(minor: u8) -> Change {
    Change { since: KubernetesVersion::minor(minor) }
}

// CEL's libraries, for a new expression. One that the server already stores may use each a version sooner.

/// `sets.*`, `'…'.format()` and `strings.quote`.
pub const CEL_SETS_AND_FORMATTING: Change = since(30);
/// `ip` and `cidr`.
pub const CEL_NETWORK: Change = since(31);
/// `format.*` and `validate`.
pub const CEL_NAMED_FORMATS: Change = since(32);
/// `self.namespace` compiles. Before, only `self.__namespace__` did.
pub const CEL_RESERVED_WORDS_AS_FIELDS: Change = since(32);
/// The authorizer's `fieldSelector` and `labelSelector`.
pub const CEL_AUTHORIZER_SELECTORS: Change = since(32);
/// `all(key, value, …)` and `transformList`.
pub const CEL_TWO_VARIABLE_LOOPS: Change = since(33);
pub const CEL_SEMVER: Change = since(34);
/// `sort`, `slice` and the like.
pub const CEL_LIST_EXTENSIONS: Change = since(35);

// CEL itself, which changes for stored expressions at the same time.

/// The constant arguments of `matches`, `duration` and `timestamp` are checked.
pub const CEL_CHECKS_LITERALS: Change = since(30);
/// The results of `map` and `filter` have a size.
pub const CEL_SIZES_LOOP_RESULTS: Change = since(30);
/// Parsing a quantity costs by its length.
pub const CEL_CHARGES_FOR_QUANTITIES: Change = since(30);
/// The type name `optional_type`.
pub const CEL_OPTIONAL_TYPE_NAME: Change = since(31);
/// A constant template of `format` is checked against its arguments.
pub const CEL_CHECKS_TEMPLATES: Change = since(31);
/// `==` on IPs, URLs and quantities is cheap.
pub const CEL_CHEAP_LIBRARY_EQUALITY: Change = since(32);
/// `indexOf` from an offset past the end gives -1, not an error.
pub const CEL_INDEX_OF_PAST_THE_END: Change = since(32);
/// `optMap` may follow `[]`, `optional.none()`, `filter`, `map` or another `optMap`.
pub const CEL_OPT_MAP_OF_INFERRED_TYPES: Change = since(32);
/// `optMap` pays for its variable only if it reads it.
pub const CEL_LAZY_OPT_MAP: Change = since(32);
/// `first`, `last` and `unwrap`.
pub const CEL_OPTIONAL_LISTS: Change = since(33);
/// `'\ud800'` is refused.
pub const CEL_REFUSES_SURROGATES: Change = since(33);
/// The estimate knows the sizes of optional scalars, of `dyn(…)`, and of the items of a list that the rule builds.
pub const CEL_TRACKS_SIZES: Change = since(33);
/// `containsCIDR` finds a range that does not start at the outer one's first address.
pub const CEL_CONTAINS_INNER_CIDR: Change = since(33);
/// `%e` writes the text that it does today.
pub const CEL_SCIENTIFIC_NOTATION: Change = since(33);
/// `lastIndexOf` on an empty string gives -1, not an error.
pub const CEL_LAST_INDEX_OF_EMPTY: Change = since(34);
/// The size of an int-or-string follows its `maxLength`.
pub const CEL_SIZES_INT_OR_STRING: Change = since(34);
/// Two objects with the same null field are equal.
pub const CEL_NULL_FIELDS_ARE_EQUAL: Change = since(34);

// CRDs and custom resources.

/// An update may keep an invalid value, and `optionalOldSelf` works.
pub const RATCHETING: Change = since(30);
/// `selectableFields` is a known field, though it is dropped.
pub const SELECTABLE_FIELDS_KNOWN: Change = since(30);
pub const SELECTABLE_FIELDS: Change = since(31);
/// `additionalProperties: false` may stand in a junctor.
pub const CLOSED_BRANCHES: Change = since(31);
/// An update may not bring a `caBundle` that is not PEM.
pub const CA_BUNDLE_IS_PEM: Change = since(31);
/// An update may keep too many `selectableFields`.
pub const SELECTABLE_FIELDS_RATCHET: Change = since(35);
/// `status` and its conditions have `observedGeneration`.
pub const CRD_OBSERVED_GENERATION: Change = since(35);
/// `example` and `externalDocs` are refused on the root's `metadata` and in the branches of an int-or-string.
pub const NO_EXAMPLES_IN_FIXED_SCHEMAS: Change = since(36);

// Formats, and what comes with the Go compiler.

/// `(?<name>…)` in a pattern.
pub const ANGLE_BRACKET_GROUPS: Change = since(30);
/// `a@[192.0.2.1]` is an `email`.
pub const EMAIL_DOMAIN_LITERALS: Change = since(32);
/// `\p{Letter}` and `\p{greek}` in a pattern.
pub const UNICODE_CLASS_ALIASES: Change = since(34);
/// Only an IPv6 address may stand in a URL's square brackets. Late patches of older versions demand this too.
pub const STRICT_URL_BRACKETS: Change = since(34);
/// `k8s-short-name` and `k8s-long-name` apply to defaults.
pub const NAME_FORMATS_IN_DEFAULTS: Change = since(34);
/// They apply to resources too.
pub const NAME_FORMATS: Change = since(35);
/// A number, and its schema's bounds, must fit `int32`, `int64` or `float`.
pub const NUMBER_FORMATS: Change = since(36);
/// A format that does not suit the schema's type is ignored, with a warning.
pub const FORMATS_BY_TYPE: Change = since(36);

// The rules of built-in kinds.

/// An environment variable's name may be any printable ASCII but `=`.
pub const RELAXED_VARIABLE_NAMES: Change = since(32);
/// A Service's name may start with a digit.
pub const RELAXED_SERVICE_NAMES: Change = since(36);
/// IPs with leading zeros and CIDRs with stray host bits are refused.
pub const STRICT_ADDRESSES: Change = since(36);
/// A `sleep` hook may last 0 seconds.
pub const ZERO_SLEEP: Change = since(33);
/// The path of a projected token must stay within its volume.
pub const LOCAL_TOKEN_PATHS: Change = since(30);
/// A DNS search domain may be `.`, or hold `_`.
pub const RELAXED_SEARCH_DOMAINS: Change = since(33);
/// The values of a required node affinity must be those that a label can have.
pub const NODE_SELECTOR_VALUES: Change = since(33);
/// A spread constraint's `matchLabelKeys` are merged into its selector. Before, the selector could have none of them.
pub const MERGED_SPREADING_KEYS: Change = since(34);
/// A pod with `hostUsers: false` cannot have `volumeDevices`.
pub const NO_DEVICES_IN_USER_NAMESPACES: Change = since(34);
/// A container's `restartPolicy` is dropped, not refused, unless it makes a sidecar.
pub const CONTAINER_RESTART_POLICY_KNOWN: Change = since(34);
/// A restart rule may have the action `RestartAllContainers`.
pub const RESTART_ALL_CONTAINERS: Change = since(36);
/// A StatefulSet's `serviceName` is checked.
pub const STATEFUL_SET_SERVICE_NAME: Change = since(33);
/// So are its pod spec and its claim templates.
pub const STATEFUL_SET_TEMPLATES: Change = since(34);
/// An update may change its `revisionHistoryLimit`.
pub const STATEFUL_SET_MUTABLE_HISTORY: Change = since(33);
/// The `status` of a pod condition has a default in a CronJob's failure policy, as it does in a Job's.
pub const CRON_JOB_CONDITION_DEFAULT: Change = since(34);
/// An update may change the resources of a suspended Job, and its scheduling even if it has run before.
pub const MUTABLE_SUSPENDED_JOBS: Change = since(36);
/// An autoscaler's references must have a sound `apiVersion`.
pub const AUTOSCALER_API_VERSIONS: Change = since(34);
/// An IPv6 address in an EndpointSlice must have its standard spelling, and a wrong family is blamed on the list.
pub const STANDARD_SLICE_ADDRESSES: Change = since(33);
/// A `loadBalancerIP` that is no address draws no warning any more.
pub const SILENT_LOAD_BALANCER_IP: Change = since(33);
/// An update may lower the size that a claim requests.
pub const SHRINKING_CLAIMS: Change = since(32);
/// The errors of a policy's binding say `matchResources`, where they said `matchResouces`.
pub const BINDING_PATH_SPELLING: Change = since(32);
/// A quota may have the scope `VolumeAttributesClass`.
pub const VOLUME_ATTRIBUTES_SCOPE: Change = since(33);

// What built-in kinds deprecate.

pub const DEPRECATED_APP_ARMOR_ANNOTATIONS: Change = since(30);
pub const DEPRECATED_ENDPOINTS: Change = since(33);
/// `trafficDistribution: PreferClose`.
pub const DEPRECATED_PREFER_CLOSE: Change = since(35);
pub const DEPRECATED_EXTERNAL_IPS: Change = since(36);

// The feature gates of built-in fields, each from the version that turns it on. Before, the server drops the field.

pub const POD_LIFECYCLE_SLEEP_ACTION: Change = since(30);
pub const JOB_SUCCESS_POLICY: Change = since(31);
pub const MATCH_LABEL_KEYS_IN_POD_AFFINITY: Change = since(31);
pub const RECURSIVE_READ_ONLY_MOUNTS: Change = since(31);
pub const SERVICE_TRAFFIC_DISTRIBUTION: Change = since(31);
pub const JOB_MANAGED_BY: Change = since(32);
pub const IN_PLACE_POD_VERTICAL_SCALING: Change = since(33);
pub const PROC_MOUNT_TYPE: Change = since(33);
pub const SELINUX_CHANGE_POLICY: Change = since(33);
pub const SUPPLEMENTAL_GROUPS_POLICY: Change = since(33);
pub const USER_NAMESPACES_SUPPORT: Change = since(33);
pub const DYNAMIC_RESOURCE_ALLOCATION: Change = since(34);
pub const POD_LEVEL_RESOURCES: Change = since(34);
pub const PREFER_SAME_TRAFFIC_DISTRIBUTION: Change = since(34);
pub const VOLUME_ATTRIBUTES_CLASS: Change = since(34);
pub const CONTAINER_RESTART_RULES: Change = since(35);
pub const ENV_FILES: Change = since(35);
pub const HOSTNAME_OVERRIDE: Change = since(35);
pub const IMAGE_VOLUME: Change = since(35);
