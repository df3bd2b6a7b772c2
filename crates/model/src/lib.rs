//! What is read from a file: objects, their values and paths, CRDs, OpenAPI documents and schemas. It judges nothing.

pub mod builds;
mod bundled;
mod catalog;
pub mod changes;
mod crd;
pub mod crd_fields;
mod definition;
mod equality;
pub mod file_names;
mod go_type;
mod kubernetes_version;
mod manifest;
mod metadata_fields;
mod modeline;
mod name;
mod object;
mod openapi;
mod options;
mod path;
mod schema;
mod size;
pub mod sops;
pub mod trail;
mod value;

pub use bundled::{BuiltInKinds, Bundled, is_off_by_default, is_prerelease, may_be_built_in, removed_in};
pub use catalog::SchemaCatalog;
pub use crd::{Crd, Version};
pub use definition::{Definition, Loss, Origin, Scale, ServedAs, SharedDefinition};
pub use equality::decodes_alike;
pub use go_type::{GoType, Otherwise};
pub use kubernetes_version::{Change, KubernetesVersion, VersionRange};
pub use manifest::{Manifest, Stray};
pub use metadata_fields::{OBJECT_META, coerce_metadata};
pub use modeline::may_have_modeline;
pub use name::is_same_name;
pub use object::{CRD_API_VERSION, CRD_KIND, Object, split_api_version, text_of};
pub use openapi::{Document, SpecialType, read_schema_file, type_name};
pub use options::{Feature, Features, KUBERNETES_VERSION, Options};
pub use path::{Path, Step, key_span, value_span};
pub use schema::{
    Additional, FieldStep, Junctor, Keywords, ListType, MapType, PROPERTY_NAMES, Properties, Property, Schema,
    SchemaId, SchemaSet, Type, VALIDATIONS, field_names, resolve_field_path,
};
pub use size::json_size_over;
pub use value::{Data, Field, FieldIndex, Value};
