// Writes a suggestion, and moves through its places.
import { type Completion, hasNextSnippetField, nextSnippetField, snippet } from '@codemirror/autocomplete';
import { StateEffect, StateField, type Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type * as crdcheck from '../types.js';

/** An item as CodeMirror's snippet, which puts the current line's indentation before each further line. */
function template({ text, stops, mirrors = [] }: crdcheck.Completion, indentation: string): string {
  const escape = (part: string) => part.replace(/[{}]/g, '\\$&');
  const places = [...stops.map(([start, end], stop) => [stop, start, end] as const), ...mirrors];
  places.sort((a, b) => a[1] - b[1]);
  // One more stop keeps the snippet active in its last place. At the end, it would grow over what is typed there.
  let written = stops.length > 0 ? '${}' : '';
  let done = 0;
  for (const [stop, start, end] of places) {
    const placeholder = text.slice(start, end);
    written += escape(text.slice(done, start));
    // A place cannot hold braces, so there the cursor only stops before them.
    written += /[{}]/.test(placeholder) ? `\${${stop + 1}}${escape(placeholder)}` : `\${${stop + 1}:${placeholder}}`;
    done = end;
  }
  written += escape(text.slice(done));
  // With no stop at all, the cursor would stay before a text that replaces nothing.
  if (stops.length === 0) written += '${}';
  return written.replaceAll(`\n${indentation}`, '\n');
}

const setSnippetEnd = StateEffect.define<number>();

/** Where the last Tab of the active snippet leads. */
export const snippetEnd = StateField.define<number | undefined>({
  create: () => undefined,
  update(end, { effects, changes, startState }) {
    for (const effect of effects) if (effect.is(setSnippetEnd)) return effect.value;
    return end !== undefined && hasNextSnippetField(startState) ? changes.mapPos(end, 1) : undefined;
  },
});

export function write(view: EditorView, item: crdcheck.Completion, picked: Completion, from: number, to: number): void {
  const { doc, selection } = view.state;
  const indentation = /^\s*/.exec(doc.lineAt(from).text)?.[0] ?? '';
  const lengthAfter = doc.length - Math.max(to, selection.main.to);
  snippet(template(item, indentation))(view, picked, from, to);
  if (item.stops.length > 0) view.dispatch({ effects: setSnippetEnd.of(view.state.doc.length - lengthAfter) });
}

export function nextPlace(view: EditorView): boolean {
  const anchor = view.state.field(snippetEnd);
  if (anchor === undefined) return false;
  const dispatch = (move: Transaction) => {
    if (hasNextSnippetField(move.state)) view.dispatch(move);
    else view.dispatch({ effects: move.effects, selection: { anchor }, scrollIntoView: true });
  };
  return nextSnippetField({ state: view.state, dispatch });
}
