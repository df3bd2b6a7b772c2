// An editor with its tab, its tools and its status line.
import type { SchemaOrigin } from 'crdcheck';
import type { FileReport } from '../checker/service.js';
import type { Context } from '../context.js';
import { Editor } from '../editor/editor.js';
import { acceptDrops, download, pickFiles, readFile } from '../files.js';
import type { Panel } from '../ui/deck.js';
import { button, fill, h, plural, prose } from '../ui/dom.js';
import { icon, type IconName } from '../ui/icons.js';
import { toast } from '../ui/overlays.js';
import { type FileId, fileName, TITLES } from '../work.js';

const ORIGINS: Record<SchemaOrigin, string> = {
  crd: 'Checked against its CRD',
  openapi: 'Checked against the OpenAPI document',
  cluster: 'Checked against the cluster’s schema',
  'built-in': 'A built-in kind',
  none: 'No usable schema, so its fields are not checked',
};

function status({ holds, diagnostics, refusal, conversion }: FileReport): [IconName, string] | undefined {
  const count = (wanted: string) => diagnostics.filter(({ severity }) => severity === wanted).length;
  const counts = (['error', 'warning', 'note'] as const).filter(count);
  if (counts[0]) return [counts[0], counts.map((severity) => plural(count(severity), severity)).join(', ')];
  if (conversion) return ['note', 'A JSON Schema, which can be converted to a CRD'];
  if (holds === 'other') return ['note', 'Not a manifest: it has no `apiVersion` and `kind`'];
  if (refusal !== undefined) return ['warning', `Not used: ${refusal}`];
  if (holds === 'openapi') return ['ok', 'An OpenAPI document, used as the schema'];
  if (holds === 'stored') return ['ok', 'An object of the same kind and name is checked as an update'];
  return holds === 'manifest' ? ['ok', 'No problems'] : undefined;
}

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
  #conversion: FileReport['conversion'];

  constructor(context: Context, file: FileId, onChange: () => void) {
    this.id = file;
    this.title = TITLES[file];
    this.editor = new Editor(context, file, onChange);
    const fixAll = async () => (await import('./fix-all.js')).previewFixes(context.checker, file, this.editor);
    const tool = (name: IconName, label: string, run: () => void) =>
      button({ class: 'ghost square', title: label, 'aria-label': label }, run, icon(name));
    this.#fixAll = button({ class: 'tonal', hidden: true }, fixAll, icon('fix'), 'Fix all');
    this.#example = button(
      { class: 'ghost roomy', hidden: true },
      () => context.createExample(),
      icon('plus'),
      'Example resource',
    );
    const convert = () => this.editor.applyFix(this.#conversion ?? []);
    this.#convert = button({ class: 'tonal', hidden: true }, convert, icon('fix'), 'Convert to a CRD');
    this.tools = h(
      'div',
      { class: 'tools' },
      this.#fixAll,
      this.#convert,
      this.#example,
      tool('open', `Open a file as ${this.title}`, () => pickFiles((files) => this.#open(files))),
      tool('download', `Download ${this.title}`, () => download(fileName(file), this.editor.text)),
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
  update(report: FileReport | undefined): void {
    this.editor.show(report ?? { diagnostics: [], costs: [] });
    const [state, text = ''] = (report && status(report)) ?? [];
    fill(this.badge, state && icon(state));
    // A screen reader speaks the line whenever it is rewritten.
    if (this.#status.textContent !== text.replaceAll('`', '')) fill(this.#status, ...prose(text));
    const isCrd = report?.governing?.kind === 'CustomResourceDefinition';
    fill(this.#origin, !isCrd && report?.governing && ORIGINS[report.governing.origin]);
    this.#fixAll.hidden = !report?.diagnostics.some(({ fixes }) => fixes.length > 0);
    this.#conversion = report?.conversion;
    this.#convert.hidden = !this.#conversion;
    this.#example.hidden = !(isCrd && this.id === 'schema');
  }

  async #open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    try {
      const texts = await Promise.all(files.map(readFile));
      const old = this.editor.text;
      this.editor.load(texts.reduce((all, text) => `${all.replace(/\n?$/, '\n')}---\n${text}`));
      toast(`Opened ${files.map((file) => file.name).join(', ')}`, { action: ['Undo', () => this.editor.load(old)] });
    } catch (error) {
      toast((error as Error).message, { failure: true });
    }
  }
}
