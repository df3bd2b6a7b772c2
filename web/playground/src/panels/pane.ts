// An editor with its tab, its tools and its status line.
import { type FileReport, holdsCrd, type Report } from '../checker/report.js';
import type { Context } from '../context.js';
import { Editor } from '../editor/editor.js';
import { acceptDrops, download, pickFiles, readFile } from '../files.js';
import { statusOf } from '../status.js';
import type { Panel } from '../ui/deck.js';
import { button, fill, h, prose, toolButton } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { toast } from '../ui/overlays.js';
import { type FileId, fileName, TITLES } from '../work.js';

export interface Listeners {
  onEdit(): void;
  /** A file is about to take the place of an editor's text. */
  beforeReplacing(): void;
}

const joinDocuments = (texts: string[]) => texts.reduce((all, text) => `${all.replace(/\n?$/, '\n')}---\n${text}`);

export class Pane implements Panel {
  readonly id: FileId;
  readonly title: string;
  readonly editor: Editor;
  readonly badge = h('span', { class: 'state' });
  readonly tools: HTMLElement;
  readonly body: HTMLElement;
  readonly #status = h('span', { class: 'status', role: 'status' });
  readonly #origin = h('span', { class: 'origin' });
  readonly #fixAll: HTMLElement;
  readonly #example: HTMLElement;
  readonly #convert: HTMLElement;
  readonly #listeners: Listeners;
  #report: FileReport | undefined;

  constructor(context: Context, file: FileId, listeners: Listeners) {
    this.#listeners = listeners;
    this.id = file;
    this.title = TITLES[file];
    this.editor = new Editor(context, file, listeners.onEdit);
    const fixAll = () =>
      import('./fix-all.js').then(
        ({ previewFixes }) => previewFixes(context.checker, file, this.editor),
        () => toast('The preview of the fixes could not be loaded. Reload the page to try again.', { failure: true }),
      );
    this.#fixAll = button({ class: 'tonal', hidden: true }, fixAll, icon('fix'), 'Fix all');
    this.#example = button(
      { class: 'ghost roomy', hidden: true },
      () => context.createExample(),
      icon('plus'),
      'Example resource',
    );
    const convert = () => this.editor.applyFix(this.#report?.conversion ?? []);
    this.#convert = button(
      { class: 'tonal', hidden: true, 'aria-label': 'Convert to a CRD' },
      convert,
      icon('fix'),
      'Convert',
      h('span', { class: 'roomy' }, 'to a CRD'),
    );
    this.tools = h(
      'div',
      { class: 'tools' },
      this.#fixAll,
      this.#convert,
      this.#example,
      toolButton('open', `Open a file as ${this.title}`, () => pickFiles((files) => this.#open(files))),
      toolButton('download', `Download ${this.title}`, () => download(fileName(file), this.editor.text)),
    );
    this.body = h(
      'div',
      { class: 'pane' },
      this.editor.view.dom,
      h('div', { class: 'status-line' }, this.#status, this.#origin),
    );
    acceptDrops(this.body, (files) => this.#open(files));
  }

  /** With no report the checker failed, and nothing is claimed. */
  update(whole: Report | undefined): void {
    const report = (this.#report = whole?.files[this.id]);
    this.editor.show(report ?? { diagnostics: [], costs: [] });
    const { state, text = '', basis } = (whole && statusOf(whole, this.id)) ?? {};
    fill(this.badge, state && icon(state));
    // A screen reader speaks the line whenever it is rewritten.
    if (this.#status.textContent !== text.replaceAll('`', '')) fill(this.#status, ...prose(text));
    fill(this.#origin, basis);
    this.#fixAll.hidden = !report?.diagnostics.some(({ fixes }) => fixes.length > 0);
    this.#convert.hidden = !report?.conversion;
    this.#example.hidden = !(report && holdsCrd(report) && this.id === 'schema');
  }

  /** CRDs join those that are there, which other resources may need. Any other schema has to stand alone. */
  pickSchema(): void {
    pickFiles((files) =>
      this.#open(files, (text) => this.#report?.holds === 'manifest' && text.includes('CustomResourceDefinition')),
    );
  }

  async #open(files: File[], joinsOldText?: (text: string) => boolean): Promise<void> {
    if (files.length === 0) return;
    try {
      const text = joinDocuments(await Promise.all(files.map(readFile)));
      const old = this.editor.text;
      const joins = joinsOldText?.(text);
      if (!joins && old.trim() !== '') this.#listeners.beforeReplacing();
      this.editor.replace(joins ? joinDocuments([old, text]) : text);
      const { doc } = this.editor.view.state;
      // By then the editor may show another document.
      const undo = () => this.editor.view.state.doc === doc && this.editor.replace(old);
      toast(`Opened ${files.map((file) => file.name).join(', ')}`, { action: ['Undo', undo] });
    } catch (error) {
      toast((error as Error).message, { failure: true });
    }
  }
}
