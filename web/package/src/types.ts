// Generated from the Rust types: UPDATE=1 cargo test -p crdcheck-wasm --features typescript

/**
 * One line of the server's answer.
 */
export type Cause = {
/**
 * The path as the server spells it; `<nil>` where it names none.
 */
field: string, reason: Reason, };

export type Diagnostic = { file: string, range: Range, severity: Severity, code: string, message: string, help?: string, related: Array<Related>,
/**
 * What the server would answer.
 */
causes: Array<Cause>, fixes: Array<Fix>, };

/**
 * Behaviour that the matched server does not have yet.
 */
export type Feature = "property-names";

export type Fix = { title: string,
/**
 * No text is lost and nothing is guessed.
 */
safe: boolean, edits: Array<TextEdit>, };

/**
 * Lines and columns count from 1, offsets from 0; columns and offsets are UTF-16 units.
 */
export type Position = { line: number, column: number, offset: number, };

export type Range = { start: Position, end: Position, };

/**
 * The server's name for a kind of refusal.
 */
export type Reason = "FieldValueRequired" | "FieldValueInvalid" | "FieldValueTypeInvalid" | "FieldValueNotSupported" | "FieldValueForbidden" | "FieldValueDuplicate" | "FieldValueTooLong" | "FieldValueTooMany" | "InternalError" | "UnknownField" | "Undecodable";

export type Related = { file: string, range: Range, message: string, };

export type Severity = "error" | "warning" | "note";

export type TextEdit = { range: Range, text: string, };
