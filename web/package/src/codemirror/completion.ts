import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  pickedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import { type Extension, Prec } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import type * as crdcheck from '../types.js';
import { type Ask, plainText } from './host.js';

type Render = (documentation: string) => HTMLElement;

function option(item: crdcheck.Completion, rank: number, replacedAfterCursor: number, render: Render): Completion {
  return {
    label: item.label,
    detail: item.detail,
    type: item.kind,
    sortText: String(rank).padStart(6, '0'),
    info: item.documentation === '' ? undefined : () => render(item.documentation),
    apply(view, completion, from, to) {
      const [anchor, head] = item.stops[0] ?? [item.text.length, item.text.length];
      view.dispatch({
        changes: { from, to: Math.min(to + replacedAfterCursor, view.state.doc.length), insert: item.text },
        selection: { anchor: from + anchor, head: from + head },
        annotations: pickedCompletion.of(completion),
        userEvent: 'input.complete',
        scrollIntoView: true,
      });
      if (item.continues) startCompletion(view);
    },
  };
}

/** Completes fields, values and CEL. */
export function completion(ask: Ask<crdcheck.Completions>, render: Render = plainText): Extension {
  const source: CompletionSource = async (context) => {
    // Unasked, it opens in a word, after a dot, and where a value starts.
    if (!context.explicit && !context.matchBefore(/[\w./$-]|: /)) return null;
    const found = await ask(context.pos, context.state);
    if (!found || found.items.length === 0) return null;
    const { start, end } = found.range;
    const options = found.items.map((item, rank) => option(item, rank, Math.max(0, end.offset - context.pos), render));
    return { from: Math.min(start.offset, context.pos), options };
  };
  return [
    autocompletion({ override: [source], activateOnTypingDelay: 40 }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
  ];
}
