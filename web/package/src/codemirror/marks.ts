import type { Diagnostic as Mark } from '@codemirror/lint';
import type { ChangeSpec } from '@codemirror/state';
import type { Diagnostic, TextEdit } from '../types.js';

/** A diagnostic as CodeMirror's lint package wants it. */
export function toMark({ range, severity, message }: Diagnostic): Mark {
  return { from: range.start.offset, to: range.end.offset, severity: severity === 'note' ? 'info' : severity, message };
}

/** The edits of a fix or an action, for `view.dispatch({ changes })`. */
export function toChanges(edits: readonly TextEdit[]): ChangeSpec {
  return edits.map(({ range, text }) => ({ from: range.start.offset, to: range.end.offset, insert: text }));
}
