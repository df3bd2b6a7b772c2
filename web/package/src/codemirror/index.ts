// `crdcheck/codemirror`: the whole integration as one extension, and its parts for a page that runs the checker in a worker.
import { type Diagnostic as Mark, linter } from '@codemirror/lint';
import type { EditorState, Extension, Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Diagnostic, Fix } from '../types.js';
import type { Workspace } from '../workspace.js';
import { completion } from './completion.js';
import { costHints, setCosts } from './hints.js';
import { hover } from './hover.js';
import { toChanges, toMark } from './marks.js';

export { budgetShare } from './budget.js';
export type { Ask } from './host.js';
export { completion, costHints, hover, setCosts, toChanges, toMark };

/** Long enough that a word being typed is not underlined letter by letter. */
const TYPING_PAUSE = 80;

const theme = EditorView.baseTheme({
  '.cm-crdcheck-text': { maxWidth: '40em', padding: '4px 8px', whiteSpace: 'pre-wrap' },
  '.cm-crdcheck-cost': { marginLeft: '1em', opacity: '0.7', fontSize: '85%' },
});

/** With more diagnostics than this, each has only its own fixes: an open lint panel asks for those of all at once. */
const MAX_WITH_CHOICES = 30;

type Change = Pick<Fix, 'title' | 'edits'>;

function withFixes(diagnostic: Diagnostic, checked: Text, fixes: () => Change[]): Mark {
  const toAction = ({ title, edits }: Change) => ({
    name: title,
    apply(view: EditorView) {
      // Edits that were worked out for an older text would land in the wrong place.
      if (view.state.doc === checked) view.dispatch({ changes: toChanges(edits), userEvent: 'input.fix' });
    },
  });
  let actions: Mark['actions'];
  return {
    ...toMark(diagnostic),
    message: [diagnostic.message, diagnostic.help].filter(Boolean).join('\n'),
    source: diagnostic.code,
    // CodeMirror reads this only when it shows the diagnostic.
    get actions() {
      return (actions ??= fixes().map(toAction));
    },
  };
}

/** Diagnostics with their fixes, completion, hover and the costs of rules. The editor's text is `file` in the workspace. */
export function crdcheck(workspace: Workspace, file = 'input.yaml'): Extension {
  let known: Text | undefined;
  const current = ({ doc }: EditorState) => {
    if (doc !== known) workspace.set(file, doc.toString());
    known = doc;
    return workspace;
  };
  const lint = (view: EditorView) => {
    const { state } = view;
    const marks = current(state).check(file);
    view.dispatch({ effects: setCosts.of(workspace.ruleCosts(file)) });
    const fixesOf = ({ range, fixes }: Diagnostic, index: number): Change[] => {
      if (known !== state.doc || marks.length > MAX_WITH_CHOICES) return fixes;
      const actions = workspace.actions(file, range.start.offset, range.end.offset);
      return actions.filter(({ kind, diagnostic }) => kind === 'fix' && diagnostic === index);
    };
    return marks.map((diagnostic, index) => withFixes(diagnostic, state.doc, () => fixesOf(diagnostic, index)));
  };
  return [
    theme,
    linter(lint, { delay: TYPING_PAUSE }),
    costHints,
    completion((offset, state) => current(state).complete(file, offset)),
    hover((offset, state) => current(state).hover(file, offset)),
  ];
}
