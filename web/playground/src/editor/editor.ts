// One of the three editors.
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { foldGutter, foldKeymap } from '@codemirror/language';
import { lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { type ChangeSpec, EditorState, type Extension, type Text } from '@codemirror/state';
import * as cm from '@codemirror/view';
import type { Diagnostic, Range, TextEdit } from 'crdcheck';
import { completion, costHints, setCosts, toChanges, toMark } from 'crdcheck/codemirror';
import type { FileReport } from '../checker/report.js';
import type { Splice } from '../checker/service.js';
import type { Context } from '../context.js';
import { addChoices, problem, remedies } from '../panels/problem.js';
import { h, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { type MenuItem, showMenu, toast } from '../ui/overlays.js';
import { type FileId, TITLES } from '../work.js';
import { appearance } from './appearance.js';
import { navigation } from './navigation.js';
import { typing } from './typing.js';

const EMPTY_HINTS: Record<FileId, string> = {
  schema:
    'Paste or drop a CRD, an OpenAPI document, or a JSON Schema to convert.\nBuilt-in kinds need none. Type CRD to start one.',
  resource: 'Paste or drop any Kubernetes manifest.\nType a kind to start one.',
  previous:
    'Optional: the object as it is stored now, to check an update.\nOr the released CRD, to see what the new one breaks.',
};

export class Editor {
  readonly view: cm.EditorView;
  readonly #context: Context;
  readonly #file: FileId;
  readonly #extensions: Extension;
  #diagnostics: Diagnostic[] = [];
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
    this.#extensions = [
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
      typing,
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
    ];
    this.view = new cm.EditorView({ extensions: this.#extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Shows the text of another document. Undo does not lead back, or it would write the old one over the new. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.sendText();
  }

  sendText(): void {
    void this.#context.checker.ask('set', this.#file, this.text);
  }

  /** Replaces the whole text, as one step to undo. */
  replace(text: string): void {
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
    this.#diagnostics = diagnostics;
    const marks = diagnostics.map((diagnostic) => ({
      ...toMark(diagnostic),
      renderMessage: () => {
        const element = problem(this.#context, diagnostic, 'tooltip');
        void addChoices(this.#context, diagnostic, element);
        return element;
      },
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks), { effects: setCosts.of(costs) });
  }

  async #showActions(): Promise<void> {
    const { doc, selection } = this.view.state;
    const actions =
      (await this.#context.checker.ask('actions', this.#file, selection.main.from, selection.main.to)) ?? [];
    const items: MenuItem[] = actions.map(({ kind, title, edits }) => ({
      content: [h('span', {}, ...prose(title))],
      choose: () => (kind === 'example' ? this.#context.createExample() : this.applyFix(edits, doc)),
    }));
    const { number } = doc.lineAt(selection.main.head);
    const onLine = this.#diagnostics.filter(({ range }) => range.start.line === number);
    const offers = onLine.flatMap((diagnostic) => remedies(this.#context, diagnostic));
    const afterFixes = actions.filter(({ kind }) => kind === 'fix').length;
    items.splice(afterFixes, 0, ...offers.map(({ title, run }) => ({ content: [title], choose: run })));
    if (items.length === 0) return toast('Nothing to fix here.');
    showMenu('Actions', this.view.coordsAtPos(selection.main.head) ?? this.view.dom.getBoundingClientRect(), items);
  }
}
