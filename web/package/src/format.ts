import { callExtras } from './extras.js';
import { type Input, textOf } from './input.js';
import { named, type Texts } from './options.js';
import type { Diagnostic, Related } from './types.js';

export interface FormatOptions {
  /** Colour the report for a terminal. */
  color?: boolean | undefined;
  /** The `schemas` of the check, so that related places in them are shown. */
  schemas?: Texts | undefined;
  /** The texts of other files that the diagnostics name, by name. */
  files?: Readonly<Record<string, string>> | undefined;
}

const mark = ({ file, range, message }: Related) => ({
  file,
  start: range.start.offset,
  end: range.end.offset,
  message,
});

/** The diagnostics as the command line prints them. `input` is what was checked. */
export async function formatDiagnostics(
  diagnostics: readonly Diagnostic[],
  input: Input,
  { color = false, schemas, files = {} }: FormatOptions = {},
): Promise<string> {
  const text = textOf(input, 'the input');
  const [first] = diagnostics;
  if (!first) return '';
  const texts = [...Object.entries(files), [first.file, text], ...named(schemas, 'schemas')];
  const shown = diagnostics.map((diagnostic) => ({
    mark: mark(diagnostic),
    code: diagnostic.code,
    severity: diagnostic.severity,
    help: diagnostic.help,
    related: diagnostic.related.map(mark),
    fixes: diagnostic.fixes.map(({ title, safe }) => [title, safe]),
  }));
  return callExtras((bindings) => bindings.formatDiagnostics(shown, texts, color));
}
