// Shows what "fix all" would change, before it does.
import { diff, unifiedMergeView } from '@codemirror/merge';
import { EditorView, lineNumbers } from '@codemirror/view';
import type { Checker } from '../checker/client.js';
import { readOnly } from '../editor/appearance.js';
import type { Editor } from '../editor/editor.js';
import { button, fill, h, placeholder, toggle } from '../ui/dom.js';
import { showDialog } from '../ui/overlays.js';
import { type FileId, TITLES } from '../work.js';

/** The default gives up on a large file early, and calls all that lies between two fixes changed. */
const diffConfig = { scanLimit: 20_000, timeout: 1000 };

export async function previewFixes(checker: Checker, file: FileId, editor: Editor): Promise<void> {
  const { doc } = editor.view.state;
  const original = doc.toString();
  const [safe, unsafe] = await Promise.all([checker.ask('fix', file, false), checker.ask('fix', file, true)]);
  if (safe === undefined || unsafe === undefined || editor.view.state.doc !== doc) return;

  let view: EditorView | undefined;
  const preview = h('div', { class: 'diff' });
  const fixed = () => (guesses.input.checked ? unsafe : safe);
  const draw = () => {
    view?.destroy();
    apply.disabled = fixed() === original;
    if (apply.disabled)
      return fill(
        preview,
        placeholder('No safe fixes', 'The fixes here are guesses. Include them to see what they would change.'),
      );
    const changes = unifiedMergeView({
      original,
      mergeControls: false,
      highlightChanges: false,
      collapseUnchanged: { margin: 3 },
      diffConfig,
    });
    view = new EditorView({ doc: fixed(), extensions: [readOnly('The changes'), lineNumbers(), changes] });
    fill(preview, view.dom);
  };
  const guesses = toggle('Include guesses', 'Also apply the fixes that may change the meaning', draw);
  guesses.element.hidden = safe === unsafe;
  const apply = button(
    { class: 'primary' },
    () => {
      const text = fixed();
      dialog.close();
      editor.change(
        diff(original, text, diffConfig).map(({ fromA, toA, fromB, toB }) => ({
          from: fromA,
          to: toA,
          insert: text.slice(fromB, toB),
        })),
      );
      editor.view.focus();
    },
    'Apply',
  );
  const footer = h(
    'div',
    { class: 'dialog-footer' },
    guesses.element,
    button({}, () => dialog.close(), 'Cancel'),
    apply,
  );
  const dialog = showDialog(`Fix all in ${TITLES[file]}`, 'fix-all', preview, footer);
  dialog.addEventListener('close', () => view?.destroy());
  draw();
  (apply.disabled ? guesses.input : apply).focus();
}
