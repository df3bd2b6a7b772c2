// The CRDs as TypeScript, JSON Schema or an API reference.
import { EditorView } from '@codemirror/view';
import { holdsCrd, type Report } from '../checker/report.js';
import type { Generated, TypesFormat } from '../checker/types.js';
import type { Context } from '../context.js';
import { plainReadOnly } from '../editor/appearance.js';
import { download } from '../files.js';
import { fill, h, placeholder, toolButton } from '../ui/dom.js';
import { toast } from '../ui/overlays.js';
import { FILES } from '../work.js';
import { ReportPanel } from './report-panel.js';

const FORMATS: TypesFormat[] = ['TypeScript', 'JSON Schema', 'Markdown'];

const options = (names: string[]) => names.map((name) => h('option', {}, name));

export class Types extends ReportPanel {
  readonly id = 'types';
  readonly title = 'Types';
  readonly #format = h('select', { 'aria-label': 'Format' }, ...options(FORMATS));
  readonly #names = h('select', { 'aria-label': 'Generated file' });
  readonly #view = new EditorView({ extensions: plainReadOnly('The generated text') });
  readonly #content: HTMLElement;
  #report: Report | undefined;
  #files: Generated[] = [];

  constructor(context: Context) {
    super(context);
    this.#format.addEventListener('change', () => this.#redraw());
    this.#names.addEventListener('change', () => this.#showFile());
    const text = () => this.#view.state.doc.toString();
    const copy = () =>
      navigator.clipboard.writeText(text()).then(
        () => toast('Copied.'),
        () => toast('The browser does not let the page copy. Download it instead.', { failure: true }),
      );
    const save = () => download(this.#names.value.replace(/.*\//, ''), text());
    const tools = [toolButton('copy', 'Copy the types', copy), toolButton('download', 'Download the types', save)];
    const bar = h('div', { class: 'types-bar' }, this.#format, this.#names, ...tools);
    this.#content = h('div', { class: 'types' }, bar, this.#view.dom);
  }

  protected async draw(report: Report): Promise<void> {
    this.#report = report;
    const withCrds = FILES.filter((file) => holdsCrd(report.files[file]));
    if (withCrds.length === 0)
      return this.display(placeholder('No CRD', 'A CRD shows here as TypeScript, JSON Schema or an API reference.'));
    if (this.body.childElementCount === 0) this.display(placeholder('Loading…', ''));
    const { checker } = this.context;
    const { failure } = (await checker.ask('loadExtras')) ?? {};
    const files = failure ?? (await checker.ask('types', this.#format.value as TypesFormat, withCrds));
    if (report !== this.#report) return;
    if (!Array.isArray(files)) {
      const retry = failure === undefined ? undefined : { title: 'Try again', run: () => this.#redraw() };
      return this.display(placeholder('No types', files ?? checker.failure, retry));
    }
    const chosen = this.#names.value;
    this.#files = files;
    fill(this.#names, ...options(files.map(({ name }) => name)));
    if (files.some(({ name }) => name === chosen)) this.#names.value = chosen;
    this.#names.hidden = files.length < 2;
    this.#showFile();
    this.display(this.#content);
  }

  #redraw(): void {
    if (this.#report) void this.draw(this.#report);
  }

  #showFile(): void {
    const insert = this.#files[this.#names.selectedIndex]?.text ?? '';
    const { doc } = this.#view.state;
    if (insert !== doc.toString()) this.#view.dispatch({ changes: { from: 0, to: doc.length, insert } });
  }
}
