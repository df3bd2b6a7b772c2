// The editors and the panels, kept in step with the checker.
import type { Diagnostic, Fix, Location } from 'crdcheck';
import { downloadFromCatalog } from './catalog.js';
import { Checker } from './checker/client.js';
import type { Report } from './checker/report.js';
import type { Context } from './context.js';
import { Costs } from './panels/costs.js';
import { Outline } from './panels/outline.js';
import { type Listeners, Pane } from './panels/pane.js';
import { Problems } from './panels/problems.js';
import { Schema } from './panels/schema.js';
import { Stored } from './panels/stored.js';
import { Types } from './panels/types.js';
import { Deck } from './ui/deck.js';
import { h } from './ui/dom.js';
import { toast, toasts } from './ui/overlays.js';
import { splitter } from './ui/splitter.js';
import { EMPTY, type FileId, fileName, fileNamed, FILES, type Settings, type Work } from './work.js';

/** Long enough that a word being typed is not underlined letter by letter. */
const TYPING_PAUSE = 80;
/** Long enough that the catalog is not asked about each start of a kind's name. */
const CATALOG_PAUSE = 500;
const DOWNLOADS_AT_ONCE = 8;

export class Playground implements Context {
  readonly element = h('main');
  readonly checker = new Checker((message) => toast(message, { failure: true }));
  readonly #panes: Record<FileId, Pane>;
  readonly #editors: Deck;
  readonly #problems = new Problems(this);
  readonly #costs = new Costs(this);
  readonly #panels = [
    this.#problems,
    new Schema(this),
    new Stored(this),
    this.#costs,
    new Outline(this),
    new Types(this),
  ];
  readonly #results = new Deck('Results', this.#panels);
  #revision = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #settings: Settings = EMPTY;
  #usesCatalog = false;
  /** Set until a document that was just opened has had its whole verdict. */
  #arrival: { panel: string | undefined } | undefined;

  constructor({ onEdit, beforeReplacing }: Listeners) {
    const checkAndTell = () => {
      this.#arrival = undefined;
      this.#checkSoon(TYPING_PAUSE);
      onEdit();
    };
    const pane = (file: FileId) => new Pane(this, file, { onEdit: checkAndTell, beforeReplacing });
    this.#panes = { schema: pane('schema'), resource: pane('resource'), previous: pane('previous') };
    this.#editors = new Deck('Files', Object.values(this.#panes));
    this.element.append(
      this.#editors.element,
      splitter(this.element, 'columns', 'Width of the left column', 54),
      splitter(this.element, 'rows', 'Height of the editors', 62),
      this.#results.element,
    );
  }

  get texts(): Record<FileId, string> {
    const { schema, resource, previous } = this.#panes;
    return { schema: schema.editor.text, resource: resource.editor.text, previous: previous.editor.text };
  }

  get usesCatalog(): boolean {
    return this.#usesCatalog;
  }

  /** `panel` is the id of the one to bring forward. */
  load(work: Work, panel?: string): void {
    for (const file of FILES) this.#panes[file].editor.open(work[file]);
    this.#arrival = { panel };
    // A stranger's link must not decide what the catalog is asked.
    this.#usesCatalog = false;
    this.configure(work);
  }

  configure({ strict, features, kubernetesVersion }: Settings): void {
    this.#settings = { strict, features, kubernetesVersion };
    void this.checker.ask('configure', this.#settings, this.#usesCatalog);
    this.#checkSoon(0);
  }

  startTyping(): void {
    this.#show(fileName('schema'))?.editor.view.focus();
  }

  useCatalog(isOn: boolean): void {
    this.#usesCatalog = isOn;
    this.configure(this.#settings);
  }

  pickSchema(): void {
    this.#panes.schema.pickSchema();
  }

  retryDownloads(): void {
    void this.checker.ask('forgetFailures');
    this.#checkSoon(0);
  }

  restart(): void {
    toasts.replaceChildren();
    this.checker.restart();
    for (const file of FILES) this.#panes[file].editor.sendText();
    this.configure(this.#settings);
  }

  reveal({ file, range }: Location): void {
    this.#show(file)?.editor.select(range);
  }

  applyFix({ file }: Diagnostic, { edits }: Fix): void {
    this.#show(file)?.editor.applyFix(edits);
  }

  async createExample(): Promise<void> {
    const { schema, resource } = this.#panes;
    const example = await this.checker.ask('example', schema.editor.view.state.selection.main.head);
    if (!example) return toast('This CRD has no version with a schema to make an example of.', { failure: true });
    const { view, text } = resource.editor;
    const separator = /\S/.test(text) ? `${text.endsWith('\n') ? '' : '\n'}---\n` : '';
    this.#editors.show(resource);
    resource.editor.change({ from: text.length, insert: separator + example });
    view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
    view.focus();
  }

  #show(name: string): Pane | undefined {
    const file = fileNamed(name);
    if (file) this.#editors.show(this.#panes[file]);
    return file && this.#panes[file];
  }

  #checkSoon(delay: number): void {
    const revision = ++this.#revision;
    this.element.dataset.state = 'checking';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const report = await this.checker.ask('report');
      if (revision !== this.#revision) return;
      this.#update(report);
      if (report?.comparison?.state === 'waiting') await this.checker.ask('loadExtras');
      else if (report?.catalog?.wanted.length) await this.#download(report.catalog.wanted, revision, delay > 0);
      else return this.#settle(report);
      if (revision === this.#revision) this.#checkSoon(0);
    }, delay);
  }

  async #download(paths: string[], revision: number, isTyping: boolean): Promise<void> {
    if (isTyping) await new Promise((resolve) => setTimeout(resolve, CATALOG_PAUSE));
    if (revision !== this.#revision) return;
    const files = await Promise.all(paths.slice(0, DOWNLOADS_AT_ONCE).map(downloadFromCatalog));
    await this.checker.ask('addCatalogFiles', files);
  }

  #update(report: Report | undefined): void {
    for (const file of FILES) this.#panes[file].update(report);
    if (!report) return this.#problems.fail(this.checker.failure);
    for (const panel of this.#panels) panel.update(report);
  }

  /** Nothing more is on its way for this text. */
  #settle(report: Report | undefined): void {
    this.element.dataset.state = 'checked';
    if (!report || !this.#arrival) return;
    this.#showFirstProblems(report);
    this.#results.show(this.#panels.find(({ id }) => id === this.#arrival?.panel) ?? this.#problems);
    this.#arrival = undefined;
  }

  /** Whoever opens a link or an example has come to see its problem. */
  #showFirstProblems({ files }: Report): void {
    this.#editors.show(this.#panes.resource);
    if (files.schema.diagnostics.length > 0 || files.resource.holds === 'nothing')
      this.#editors.show(this.#panes.schema);
    for (const file of FILES) {
      const [first] = files[file].diagnostics;
      if (first) this.#panes[file].editor.scrollTo(first.range);
    }
    // The schema's side of the resource's problem says more than the first lines of a CRD.
    const cause = files.resource.declaration;
    if (cause?.file === fileName('schema') && files.schema.diagnostics.length === 0)
      this.#panes.schema.editor.scrollTo(cause.range);
    if (files.schema.costs.some(({ cost, limit }) => cost > limit))
      this.#results.showBeside(this.#costs, this.#problems);
  }
}
