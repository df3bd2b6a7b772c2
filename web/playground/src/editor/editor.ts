// One of the three editors.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { foldGutter, foldKeymap } from '@codemirror/language';
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import type { ChangeSpec, Text } from '@codemirror/state';
import * as cm from '@codemirror/view';
import type { Range, TextEdit } from 'crdcheck';
import { completion, costHints, setCosts, toChanges, toMark } from 'crdcheck/codemirror';
import type { FileReport, Splice } from '../checker/service.js';
import type { Context } from '../context.js';
import { problem } from '../panels/problem.js';
import { h, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { showMenu, toast } from '../ui/overlays.js';
import { type FileId, TITLES } from '../work.js';
import { appearance } from './appearance.js';
import { navigation } from './navigation.js';

const EMPTY_HINTS: Record<FileId, string> = {
  schema: 'Paste or drop a CRD, or an OpenAPI document.\nBuilt-in kinds need neither.',
  resource: 'Paste or drop any Kubernetes manifest.',
  previous:
    'Optional: the object as it is stored now.\nThe check is then an update, with transition rules and ratcheting.',
};

export class Editor {
  readonly view: cm.EditorView;
  readonly #context: Context;
  readonly #file: FileId;
  /** The text that the problems on show were found in. */
  #checked: Text | undefined;

  constructor(context: Context, file: FileId, onChange: () => void) {
    this.#context = context;
    this.#file = file;
    const sendChanges = ({ docChanged, changes }: cm.ViewUpdate) => {
      if (!docChanged) return;
      const splices: Splice[] = [];
      changes.iterChanges((from, to, _from, _to, text) => splices.push({ from, to, text: text.toString() }));
      void context.checker.ask('edit', file, splices);
      onChange();
    };
    const showActions = () => {
      void this.#showActions();
      return true;
    };
    this.view = new cm.EditorView({
      extensions: [
        appearance(`${TITLES[file]} editor`),
        cm.EditorView.contentAttributes.of({ 'aria-description': 'To leave the editor, press Escape and then Tab.' }),
        // The gutter's own tooltip would repeat the squiggle's.
        lintGutter({ tooltipFilter: () => [] }),
        cm.lineNumbers(),
        foldGutter({ markerDOM: (open) => h('span', { class: open ? 'fold' : 'fold folded' }, icon('chevron')) }),
        cm.drawSelection(),
        cm.highlightActiveLine(),
        cm.highlightActiveLineGutter(),
        cm.placeholder(EMPTY_HINTS[file]),
        highlightSelectionMatches({ minSelectionLength: 3 }),
        search({ top: true }),
        history(),
        costHints,
        completion(
          (offset) => context.checker.ask('complete', file, offset),
          (text) => h('div', { class: 'card' }, h('p', {}, ...prose(text))),
        ),
        navigation(context, file),
        cm.keymap.of([
          { key: 'Mod-.', run: showActions },
          { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
          ...foldKeymap,
          indentWithTab,
        ]),
        cm.EditorView.updateListener.of(sendChanges),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the whole text, as one step to undo. */
  load(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of('full') });
    this.view.scrollDOM.scrollTo(0, 0);
    this.view.dispatch(setDiagnostics(this.view.state, []), { effects: setCosts.of([]) });
  }

  change(changes: ChangeSpec): void {
    this.view.dispatch({ changes, userEvent: 'input.fix', annotations: isolateHistory.of('full') });
  }

  /** Edits that were worked out for an older text would land in the wrong place, so they are dropped. */
  applyFix(edits: TextEdit[], basis = this.#checked): void {
    if (this.view.state.doc !== basis) return;
    if (edits[0]) this.view.dispatch({ selection: { anchor: edits[0].range.start.offset }, scrollIntoView: true });
    this.change(toChanges(edits));
    this.view.focus();
  }

  /** Brings a range to the middle of the editor. */
  scrollTo({ start }: Range): void {
    const offset = Math.min(start.offset, this.view.state.doc.length);
    this.view.dispatch({ effects: cm.EditorView.scrollIntoView(offset, { y: 'center', xMargin: 120 }) });
  }

  select(range: Range): void {
    const [head, anchor] = [range.start, range.end].map(({ offset }) => Math.min(offset, this.view.state.doc.length));
    this.view.dispatch({ selection: { anchor: anchor ?? 0, head } });
    this.scrollTo(range);
    this.view.focus();
  }

  /** `report` must be of the present text. */
  show({ diagnostics, costs }: Pick<FileReport, 'diagnostics' | 'costs'>): void {
    this.#checked = this.view.state.doc;
    const marks = diagnostics.map((diagnostic) => ({
      ...toMark(diagnostic),
      renderMessage: () => problem(this.#context, diagnostic, 'tooltip'),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks), { effects: setCosts.of(costs) });
  }

  async #showActions(): Promise<void> {
    const { doc, selection } = this.view.state;
    const actions =
      (await this.#context.checker.ask('actions', this.#file, selection.main.from, selection.main.to)) ?? [];
    if (actions.length === 0) return toast('Nothing to fix here.');
    const items = actions.map(({ kind, title, edits }) => ({
      content: [h('span', {}, ...prose(title))],
      choose: () => (kind === 'example' ? this.#context.createExample() : this.applyFix(edits, doc)),
    }));
    showMenu('Actions', this.view.coordsAtPos(selection.main.head) ?? this.view.dom.getBoundingClientRect(), items);
  }
}
