// Generated from the Rust types: UPDATE=1 cargo test -p crdcheck-wasm --features typescript

export type Action = { title: string, kind: ActionKind, preferred: boolean, edits: Array<TextEdit>,
/**
 * The index of the file's diagnostic that it is for.
 */
diagnostic?: number, };

export type ActionKind = "fix" | "ignore" | "example" | "convert";

export type Card = {
/**
 * Code, such as `replicas: integer`.
 */
title: string, description: string, facts: Array<Fact>, };

/**
 * One line of the server's answer.
 */
export type Cause = {
/**
 * The path as the server spells it; `<nil>` where it names none.
 */
field: string, reason: Reason, };

export type Completion = { label: string, kind: CompletionKind, detail: string, documentation: string,
/**
 * To insert as it is, already indented.
 */
text: string,
/**
 * The parts of `text` to fill in, as start and end offsets.
 */
stops: Array<[number, number]>,
/**
 * Further parts of `text` that repeat a stop: the index of that stop, and start and end offsets.
 */
mirrors?: Array<[number, number, number]>,
/**
 * Ask for completions again after inserting it.
 */
continues: boolean, };

export type CompletionKind = "field" | "value" | "function" | "variable" | "snippet";

export type Completions = {
/**
 * What an item replaces. Filter the items by its text.
 */
range: Range,
/**
 * Best first.
 */
items: Array<Completion>,
/**
 * Enter may be meant for a new line here. Show the items if the user asked for them, but not as they type.
 */
explicitOnly?: boolean, };

export type Diagnostic = { file: string, range: Range, severity: Severity, code: string, message: string, help?: string, related: Array<Related>,
/**
 * What the server would answer.
 */
causes: Array<Cause>, fixes: Array<Fix>,
/**
 * Which of the file's documents it is in, counted from 0.
 */
document: number,
/**
 * The way from that document's root to the field, which may be a missing one.
 */
path: Array<PathStep>, };

export type Fact = { label: string,
/**
 * Code.
 */
value: string, };

/**
 * Behaviour that no release of Kubernetes has.
 */
export type Feature = "property-names";

export type Fix = { title: string,
/**
 * No text is lost and nothing is guessed.
 */
safe: boolean, edits: Array<TextEdit>, };

export type Governing = { apiVersion: string, kind: string, origin: SchemaOrigin,
/**
 * The name of the schema's file, if it has one.
 */
source: string | null,
/**
 * One sentence.
 */
summary: string, };

export type Hover = { range: Range, card: Card, };

export type KindInFile = { governing: Governing,
/**
 * How many of the file's objects are of the kind.
 */
count: number, };

export type Location = { file: string, range: Range, };

export type OldestVersion = {
/**
 * The CRD's.
 */
name: string,
/**
 * Such as `1.31`.
 */
version: string,
/**
 * The errors that the version before it gives. There are none if it is the oldest that crdcheck knows.
 */
obstacles: Array<Diagnostic>, };

export type OutlineItem = { name: string, detail: string, kind: SymbolKind, range: Range, nameRange: Range, children: Array<OutlineItem>, };

/**
 * A field's name, or an index in a list.
 */
export type PathStep = string | number;

/**
 * Lines and columns count from 1, offsets from 0; columns and offsets are UTF-16 units.
 */
export type Position = { line: number, column: number, offset: number, };

export type Range = { start: Position, end: Position, };

/**
 * The server's name for a kind of refusal.
 */
export type Reason = "FieldValueRequired" | "FieldValueInvalid" | "FieldValueTypeInvalid" | "FieldValueNotSupported" | "FieldValueForbidden" | "FieldValueDuplicate" | "FieldValueTooLong" | "FieldValueTooMany" | "InternalError" | "UnknownField" | "Undecodable" | "FieldValueNotFound";

export type Related = { file: string, range: Range, message: string, };

export type RuleCost = { range: Range,
/**
 * The offset at which to show `label`.
 */
hintOffset: number, label: string,
/**
 * The kind and group of its CRD, such as `Backup.example.com`.
 */
crd: string, version: string, path: string, expression: string,
/**
 * The server's estimate, times the most that the rule can run on one object.
 */
cost: number,
/**
 * For one rule.
 */
limit: number,
/**
 * Of all the rules of the version together, and their limit.
 */
schemaCost: number, schemaLimit: number, };

export type SchemaField = { name: string, required: boolean, typeName: string, card: Card, hasFields: boolean,
/**
 * Built-in kinds have none.
 */
location: Location | null, };

export type SchemaOrigin = "crd" | "openapi" | "cluster" | "built-in" | "none";

export type SchemaRoot = { apiVersion: string, kind: string, };

export type Severity = "error" | "warning" | "note";

/**
 * Settings that only look like objects, such as a kustomization, are not counted.
 */
export type Summary = { objects: number,
/**
 * A CRD counts, and so does a patch that was held against its schema.
 */
checked: number, unchecked: number,
/**
 * In order of reason, then of kind.
 */
uncheckedKinds: Array<UncheckedKind>,
/**
 * Each version that judged some object, such as `1.34`. The oldest is first.
 */
kubernetesVersions: Array<string>, };

export type SymbolKind = "object" | "version" | "field";

export type TextEdit = { range: Range, text: string, };

export type UncheckedKind = { reason: UncheckedReason,
/**
 * Empty where the file does not tell.
 */
kind: string, apiVersion: string, count: number, };

export type UncheckedReason = "no-schema" | "unusable-schema" | "template" | "encrypted" | "patch-of-other-kind" | "malformed";
