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
import type * as crdcheck from 'crdcheck';
import type { Checker } from '../checker/client.js';
import { h, prose } from '../ui/dom.js';
import type { FileId } from '../work.js';

function option(item: crdcheck.Completion, rank: number, replacedAfterCursor: number): Completion {
  return {
    label: item.label,
    detail: item.detail,
    type: item.kind,
    sortText: String(rank).padStart(6, '0'),
    info:
      item.documentation === ''
        ? undefined
        : () => h('div', { class: 'card' }, h('p', {}, ...prose(item.documentation))),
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

export function completion(checker: Checker, file: FileId): Extension {
  const source: CompletionSource = async (context) => {
    // Unasked, it opens in a word, after a dot, and where a value starts.
    if (!context.explicit && !context.matchBefore(/[\w./$-]|: /)) return null;
    const found = await checker.ask('complete', file, context.pos);
    if (!found || found.items.length === 0) return null;
    const { start, end } = found.range;
    const options = found.items.map((item, rank) => option(item, rank, Math.max(0, end.offset - context.pos)));
    return { from: Math.min(start.offset, context.pos), options };
  };
  return [
    autocompletion({ override: [source], activateOnTypingDelay: 40 }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
  ];
}
