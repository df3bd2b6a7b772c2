import { EditorView } from '@codemirror/view';
import type { Report } from '../checker/report.js';
import { readOnly } from '../editor/appearance.js';
import { h, placeholder } from '../ui/dom.js';
import { ReportPanel } from './report-panel.js';

export class Stored extends ReportPanel {
  readonly id = 'stored';
  readonly title = 'Stored';
  readonly #caption = h('p', { class: 'caption' });
  readonly #view = new EditorView({ extensions: readOnly('The resource as stored') });
  readonly #content = h('div', { class: 'stored' }, this.#caption, this.#view.dom);

  protected async draw({ files }: Report): Promise<void> {
    const forms = (await this.context.checker.ask('stored')) ?? [];
    if (forms.length === 0) {
      return this.display(
        placeholder(
          'Nothing stored',
          'A custom resource shows here with its defaults added and unknown fields dropped.',
        ),
      );
    }
    const refused = [files.schema, files.resource].some((file) =>
      file.diagnostics.some(({ severity }) => severity === 'error'),
    );
    this.#caption.textContent = refused
      ? 'Defaults added, unknown fields dropped. The server stores nothing until the errors are fixed.'
      : 'As the server would store it: defaults added, unknown fields dropped.';
    const insert = forms.map((form) => form.trimEnd()).join('\n---\n');
    const { doc } = this.#view.state;
    if (insert !== doc.toString()) this.#view.dispatch({ changes: { from: 0, to: doc.length, insert } });
    this.display(this.#content);
  }
}
