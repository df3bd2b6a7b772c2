// The editors and the panels, kept in step with the checker.
import type { Diagnostic, Fix, Location } from 'crdcheck';
import { Checker } from './checker/client.js';
import type { Report } from './checker/service.js';
import type { Context } from './context.js';
import { Costs } from './panels/costs.js';
import { Outline } from './panels/outline.js';
import { Pane } from './panels/pane.js';
import { Problems } from './panels/problems.js';
import { Schema } from './panels/schema.js';
import { Stored } from './panels/stored.js';
import { Deck } from './ui/deck.js';
import { h } from './ui/dom.js';
import { toast } from './ui/overlays.js';
import { splitter } from './ui/splitter.js';
import { type FileId, fileName, fileNamed, FILES, type Settings } from './work.js';

/** Long enough that a word being typed is not underlined letter by letter. */
const TYPING_PAUSE = 80;

export class Playground implements Context {
  readonly element = h('main');
  readonly checker = new Checker((message) => toast(message, { failure: true }));
  readonly #panes: Record<FileId, Pane>;
  readonly #editors: Deck;
  readonly #problems = new Problems(this);
  readonly #costs = new Costs(this);
  readonly #panels = [this.#problems, new Schema(this), new Stored(this), this.#costs, new Outline(this)];
  readonly #results = new Deck('Results', this.#panels);
  #revision = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isNew = false;

  constructor(onEdit: () => void) {
    const pane = (file: FileId) =>
      new Pane(this, file, () => {
        this.#checkSoon(TYPING_PAUSE);
        onEdit();
      });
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

  load(texts: Record<FileId, string>): void {
    for (const file of FILES) this.#panes[file].editor.load(texts[file]);
    this.#isNew = true;
    this.#checkSoon(0);
  }

  configure({ strict, features, kubernetesVersion }: Settings): void {
    void this.checker.ask('configure', { strict, features, kubernetesVersion });
    this.#checkSoon(0);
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
      if (revision === this.#revision) this.#update(report);
    }, delay);
  }

  #update(report: Report | undefined): void {
    this.element.dataset.state = 'checked';
    for (const file of FILES) this.#panes[file].update(report?.files[file]);
    if (!report) return this.#problems.fail();
    for (const panel of this.#panels) panel.update(report);
    if (this.#isNew) this.#showFirstProblems(report);
    this.#isNew = false;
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
