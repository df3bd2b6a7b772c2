import type { OutlineItem } from 'crdcheck';
import { h, placeholder } from '../ui/dom.js';
import { Tree, type TreeNode } from '../ui/tree.js';
import { type FileId, fileName } from '../work.js';
import { ReportPanel } from './report-panel.js';

export class Outline extends ReportPanel {
  readonly id = 'outline';
  readonly title = 'Outline';
  readonly #tree = new Tree('Outline');

  protected async draw(): Promise<void> {
    const roots = [];
    for (const file of ['schema', 'resource'] as const) {
      roots.push(...this.#nodes(file, (await this.context.checker.ask('outline', file)) ?? []));
    }
    if (roots.length === 0)
      return this.display(placeholder('No outline', 'Your objects show here, and a CRD by version and field.'));
    await this.#tree.show(roots);
    this.display(this.#tree.element);
  }

  #nodes(file: FileId, items: OutlineItem[]): TreeNode[] {
    return items.map(({ name, detail, kind, nameRange, children }, index) => {
      const activate = () => this.context.reveal({ file: fileName(file), range: nameRange });
      const label = h('span', { class: 'name link' }, name);
      label.addEventListener('click', (event) => {
        event.stopPropagation();
        activate();
      });
      return {
        key: `${file} ${index}`,
        content: [label, h('span', { class: 'type' }, detail)],
        startsOpen: kind === 'field' ? name === 'spec' : index === 0,
        children: children.length > 0 ? () => this.#nodes(file, children) : undefined,
        activate,
      };
    });
  }
}
