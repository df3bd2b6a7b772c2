//! The flags. Their comments are the text of `--help`.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint, value_parser};
use crdcheck_core::{Code, Feature, Safety, VersionRange};

pub const DEFAULT_TIMEOUT_SECONDS: u16 = 15;
const EXIT_STATUS: &str = "Exit status: 0 with no errors, 1 with errors, 2 when crdcheck could not do its job.";

/// The Kubernetes API server's verdict on CRDs and manifests, without a cluster
#[derive(Parser)]
#[command(name = "crdcheck", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Say on standard error which files, configs and schemas are used or skipped, and why
    #[arg(short, long, global = true, display_order = 100)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Check CRDs and manifests
    #[command(after_help = EXIT_STATUS)]
    Check(Box<Check>),
    /// Show what a new version of a CRD breaks, with an object that proves it
    #[command(after_help = EXIT_STATUS)]
    Compare(Compare),
    /// Run examples that say how they must fail, and list the CEL rules that none makes fail
    #[command(after_help = EXIT_STATUS)]
    Test(Test),
    /// Make a CRD from a JSON Schema
    Convert(Convert),
    /// Make TypeScript types, JSON Schema or an API reference from CRDs
    Types(Types),
    /// Explain a diagnostic code, or list them all
    Explain {
        /// A code, such as enum-as-one-of
        code: Option<String>,
    },
    /// Save a cluster's schemas, for use with --schema
    Pull {
        /// Where to save them
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: String,
        #[command(flatten)]
        access: Access,
    },
    /// Run the language server on standard input and output
    Lsp {
        /// Changes nothing; many editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Default)]
pub struct Check {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "stdin_filename", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t, overrides_with = "format")]
    pub format: Format,
    /// Report only errors
    #[arg(short, long)]
    pub quiet: bool,
    /// Skip nothing: whatever kubectl would refuse is an error
    #[arg(long)]
    pub strict: bool,
    /// The version that judges, from 1.29 to 1.36, or a range such as 1.30-1.34 [default: the config's, the cluster's, or 1.34]
    #[arg(long, value_name = "VERSION")]
    pub kubernetes_version: Option<VersionRange>,
    /// Turn on behaviour that no release of Kubernetes has (repeatable)
    #[arg(long = "feature", value_name = "NAME", value_parser = feature_parser())]
    pub features: Vec<Feature>,
    /// The path that standard input stands for
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    pub stdin_filename: Option<String>,
    /// When to colour the report
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    pub color: Color,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,

    /// Pass over the errors that this file lists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "diff", help_heading = "Baseline")]
    pub baseline: Option<String>,
    /// List today's errors in this file, for --baseline
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["baseline", "diff"], help_heading = "Baseline")]
    pub write_baseline: Option<String>,

    /// Run kustomize and helm on the kustomizations and charts, and check their output
    #[arg(long, conflicts_with_all = ["fix", "diff"], help_heading = "Rendering")]
    pub render: bool,
    /// A values file for every chart that is rendered (repeatable)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "render", help_heading = "Rendering")]
    pub values: Vec<String>,

    /// Apply the safe fixes, then report what is left
    #[arg(long, help_heading = "Fixing")]
    pub fix: bool,
    /// With --fix or --diff, also apply the fixes that guess
    #[arg(long, help_heading = "Fixing")]
    pub unsafe_fixes: bool,
    /// Print what --fix would change, and change nothing
    #[arg(long, help_heading = "Fixing")]
    pub diff: bool,

    /// A file or folder of CRDs or OpenAPI documents (repeatable)
    #[arg(long = "schema", value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Schemas")]
    pub schemas: Vec<String>,
    /// Where to look for the schemas of other kinds: a folder, a URL, a kubeconform template, or `public` (repeatable)
    #[arg(long = "catalog", value_name = "DIR|URL", value_hint = ValueHint::DirPath, help_heading = "Schemas")]
    pub catalogs: Vec<String>,
    /// Download the schemas that yaml-language-server modelines name by URL
    #[arg(long, help_heading = "Schemas")]
    pub download_modelines: bool,
    /// A file or folder of stored objects; a check of one of them is then an update (repeatable)
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Schemas")]
    pub previous: Vec<String>,
    /// Get missing schemas from a cluster, through kubectl
    #[arg(long, help_heading = "Cluster")]
    pub cluster: bool,
    #[command(flatten)]
    pub access: Access,
}

#[derive(Args)]
pub struct Compare {
    /// OLD and NEW, each a file or a folder; with --base or --cluster, the new files and folders
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// Take the old CRDs from this git revision
    #[arg(long, value_name = "REVISION", conflicts_with = "cluster")]
    pub base: Option<String>,
    /// A file or folder of real objects; those that would be refused or pruned are listed (repeatable)
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub objects: Vec<String>,
    #[command(flatten)]
    pub report: Reporting,
    /// Take the old CRDs from a cluster, through kubectl
    #[arg(long, help_heading = "Cluster")]
    pub cluster: bool,
    #[command(flatten)]
    pub access: Access,
}

#[derive(Args)]
pub struct Test {
    /// Files and folders of examples and their CRDs
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// A file or folder of CRDs (repeatable)
    #[arg(long = "schema", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub schemas: Vec<String>,
    /// A file or folder of stored objects; an example of one of them is then an update (repeatable)
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub previous: Vec<String>,
    #[command(flatten)]
    pub report: Reporting,
}

/// The flags of `check` that the other commands with a report have too.
#[derive(Args)]
pub struct Reporting {
    /// The form of the report
    #[arg(long, value_enum, default_value_t, overrides_with = "format")]
    pub format: Format,
    /// Report only errors
    #[arg(short, long)]
    pub quiet: bool,
    /// When to colour the report
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    pub color: Color,
    /// The version that judges; of a range, compare takes the oldest [default: the config's, or 1.34]
    #[arg(long, value_name = "VERSION")]
    pub kubernetes_version: Option<VersionRange>,
    /// Turn on behaviour that no release of Kubernetes has (repeatable)
    #[arg(long = "feature", value_name = "NAME", value_parser = feature_parser())]
    pub features: Vec<Feature>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Cluster")]
pub struct Access {
    /// The kubeconfig context to use [default: the current one]
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// How long each request or download may take
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, value_parser = value_parser!(u16).range(1..))]
    pub timeout: u16,
}

impl Access {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.into())
    }
}

#[derive(Args)]
pub struct Convert {
    /// The JSON Schema of `spec`, as JSON or YAML, or - for standard input
    #[arg(value_name = "SCHEMA", value_hint = ValueHint::FilePath)]
    pub schema: String,
    /// The API group, such as example.com
    #[arg(long)]
    pub group: String,
    /// The kind, such as Backup
    #[arg(long)]
    pub kind: String,
    /// The API version
    #[arg(long, default_value = "v1")]
    pub version: String,
    /// The resource's name in URLs [default: made from the kind]
    #[arg(long)]
    pub plural: Option<String>,
    /// Whether a resource lives in a namespace
    #[arg(long, value_enum, ignore_case = true, default_value = "Namespaced")]
    pub scope: Scope,
    /// The JSON Schema of `status`; it also turns the status subresource on
    #[arg(long, value_name = "SCHEMA", value_hint = ValueHint::FilePath)]
    pub status: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "PascalCase")]
pub enum Scope {
    Namespaced,
    Cluster,
}

#[derive(Args)]
pub struct Types {
    /// Files or folders of CRDs, or - for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<String>,
    /// What to make
    #[arg(long, value_enum, default_value_t)]
    pub format: TypesFormat,
    /// The file to write; for json-schema, the folder [default: standard output, or the current folder]
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub output: Option<String>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TypesFormat {
    #[default]
    Typescript,
    JsonSchema,
    Markdown,
}

impl Check {
    /// The settings with which another command finds its files and writes its report.
    pub fn reporting(report: &Reporting, paths: &[String]) -> Check {
        let Reporting { format, quiet, color, kubernetes_version, .. } = *report;
        Check {
            paths: paths.to_vec(),
            format,
            quiet,
            color,
            kubernetes_version,
            features: report.features.clone(),
            ..Check::default()
        }
    }

    /// Which fixes to apply, if any.
    pub fn fixes(&self) -> Option<Safety> {
        (self.fix || self.diff).then_some(if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

fn feature_parser() -> impl TypedValueParser<Value = Feature> {
    PossibleValuesParser::new(Feature::ALL.map(Feature::name)).try_map(|name| Feature::named(&name).ok_or("unknown"))
}

/// Lets a shell complete the codes. Parsing goes without them, or a slip would be answered with the whole list.
pub fn with_codes(command: clap::Command) -> clap::Command {
    let codes = PossibleValuesParser::new(Code::all().map(|code| code.name));
    command.mut_subcommand("explain", |explain| explain.mut_arg("code", |code| code.value_parser(codes)))
}
