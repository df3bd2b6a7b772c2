// Hover and go to definition.
import { type Extension } from '@codemirror/state';
import { activateHover, closeHoverTooltips, EditorView, hasHoverTooltips, keymap } from '@codemirror/view';
import { hover } from 'crdcheck/codemirror';
import type { Context } from '../context.js';
import { card } from '../ui/cards.js';
import type { FileId } from '../work.js';

export function navigation(context: Context, file: FileId): Extension {
  const follow = (offset: number) => {
    void context.checker.ask('definition', file, offset).then((target) => target && context.reveal(target));
    return true;
  };
  const describe = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || change.selection !== undefined,
    });
    return true;
  };
  const dismiss = (view: EditorView) => {
    if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
    return false;
  };
  return [
    hover((offset) => context.checker.ask('hover', file, offset), card),
    keymap.of([
      { key: 'F12', run: (view) => follow(view.state.selection.main.head) },
      { key: 'Mod-b', run: (view) => follow(view.state.selection.main.head) },
      { key: 'Mod-k', run: describe },
      { key: 'Escape', run: dismiss },
    ]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
        return offset !== null && follow(offset);
      },
    }),
  ];
}
