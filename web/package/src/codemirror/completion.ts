import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  completionStatus,
  startCompletion,
} from '@codemirror/autocomplete';
import { EditorState, type Extension, Prec, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import type * as crdcheck from '../types.js';
import { type Ask, plainText } from './host.js';
import { nextPlace, snippetEnd, write } from './places.js';

type Render = (documentation: string) => HTMLElement;

function option(item: crdcheck.Completion, rank: number, replacedAfterCursor: number, render: Render): Completion {
  return {
    label: item.label,
    detail: item.detail,
    type: item.kind,
    sortText: String(rank).padStart(6, '0'),
    info: item.documentation === '' ? undefined : () => render(item.documentation),
    apply(view, completion, from, to) {
      write(view, item, completion, from, Math.min(to + replacedAfterCursor, view.state.doc.length));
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
    snippetEnd,
    // A skeleton's linked places are typed into at once.
    EditorState.allowMultipleSelections.of(true),
    // This stands above the keys of an active snippet, so that Tab takes a suggestion before it leaves the place.
    Prec.highest(keymap.of([{ key: 'Tab', run: (view) => acceptCompletion(view) || nextPlace(view) }])),
    Prec.highest(keymap.of([{ key: 'Ctrl-Space', run: noteRequest }])),
    autocompletion({ override: [source], activateOnTypingDelay: 40 }),
  ];
}
