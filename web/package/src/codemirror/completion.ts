import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  completionStatus,
  snippet,
  startCompletion,
} from '@codemirror/autocomplete';
import { EditorState, type Extension, Prec, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type * as crdcheck from '../types.js';
import { type Ask, plainText } from './host.js';

type Render = (documentation: string) => HTMLElement;

/** An item as CodeMirror's snippet, which puts the current line's indentation before each further line. */
function template({ text, stops, mirrors = [] }: crdcheck.Completion, indentation: string): string {
  const escape = (part: string) => part.replace(/[{}]/g, '\\$&');
  const places = [...stops.map(([start, end], stop) => [stop, start, end] as const), ...mirrors];
  places.sort((a, b) => a[1] - b[1]);
  let written = '';
  let done = 0;
  for (const [stop, start, end] of places) {
    const placeholder = text.slice(start, end);
    written += escape(text.slice(done, start));
    // A place cannot hold braces, so there the cursor only stops before them.
    written += /[{}]/.test(placeholder) ? `\${${stop + 1}}${escape(placeholder)}` : `\${${stop + 1}:${placeholder}}`;
    done = end;
  }
  written += escape(text.slice(done));
  // The last Tab leaves the last place, and does not indent its line.
  if (stops.length > 0) written += '${}';
  return written.replaceAll(`\n${indentation}`, '\n');
}

function option(item: crdcheck.Completion, rank: number, replacedAfterCursor: number, render: Render): Completion {
  return {
    label: item.label,
    detail: item.detail,
    type: item.kind,
    sortText: String(rank).padStart(6, '0'),
    info: item.documentation === '' ? undefined : () => render(item.documentation),
    apply(view, completion, from, to) {
      const { doc } = view.state;
      const indentation = /^\s*/.exec(doc.lineAt(from).text)?.[0] ?? '';
      snippet(template(item, indentation))(view, completion, from, Math.min(to + replacedAfterCursor, doc.length));
      if (item.continues) startCompletion(view);
    },
  };
}

const askedAgain = StateEffect.define();

/** Whether the user typed since the list opened. CodeMirror goes on calling such a completion explicit. */
const typedInList = StateField.define<boolean>({
  create: () => false,
  update(typed, transaction) {
    if (completionStatus(transaction.startState) === null || transaction.isUserEvent('input.complete')) return false;
    if (transaction.effects.some((effect) => effect.is(askedAgain))) return false;
    return typed || transaction.isUserEvent('input.type');
  },
});

/** A request counts even while the keys before it still await their answer. CodeMirror's own binding then runs. */
function noteRequest(view: EditorView): boolean {
  view.dispatch({ effects: askedAgain.of(null) });
  return false;
}

/** Completes fields, values and CEL. Typing never leaves a list open where Enter may be meant for a new line. */
export function completion(ask: Ask<crdcheck.Completions>, render: Render = plainText): Extension {
  const source: CompletionSource = async (context) => {
    const isExplicit = context.explicit && !context.state.field(typedInList);
    if (!isExplicit && !context.matchBefore(/\S/)) return null;
    const found = await ask(context.pos, context.state);
    if (!found || found.items.length === 0 || (found.explicitOnly && !isExplicit)) return null;
    const { start, end } = found.range;
    const options = found.items.map((item, rank) => option(item, rank, Math.max(0, end.offset - context.pos), render));
    // Without `validFor`, each key asks again.
    return { from: Math.min(start.offset, context.pos), options };
  };
  return [
    typedInList,
    // A skeleton's linked places are typed into at once.
    EditorState.allowMultipleSelections.of(true),
    // This stands above the keys of an active snippet, so that Tab takes a suggestion before it leaves the place.
    Prec.highest(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
    Prec.highest(keymap.of([{ key: 'Ctrl-Space', run: noteRequest }])),
    autocompletion({ override: [source], activateOnTypingDelay: 40 }),
  ];
}
