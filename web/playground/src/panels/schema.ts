import type { SchemaField, SchemaRoot } from 'crdcheck';
import { card } from '../ui/cards.js';
import { button, fill, h, placeholder } from '../ui/dom.js';
import { Tree, type TreeNode } from '../ui/tree.js';
import type { FileId } from '../work.js';
import { ReportPanel } from './report-panel.js';

export class Schema extends ReportPanel {
  readonly id = 'schema-tree';
  readonly title = 'Schema';
  readonly #tree = new Tree('Schema');
  readonly #details = h('div', { class: 'details', tabindex: 0, role: 'group', 'aria-label': 'The selected field' });
  readonly #content = h('div', { class: 'browser' }, this.#tree.element, this.#details);

  protected async draw(): Promise<void> {
    const roots = new Map<string, TreeNode>();
    for (const file of ['schema', 'resource'] as const) {
      for (const root of (await this.context.checker.ask('roots', file)) ?? []) {
        const key = `${root.apiVersion} ${root.kind}`;
        if (roots.has(key)) continue;
        roots.set(key, {
          key,
          content: [h('span', { class: 'name' }, root.kind), h('span', { class: 'type' }, root.apiVersion)],
          startsOpen: roots.size === 0,
          children: () => this.#fields(file, root, []),
          select: () =>
            fill(this.#details, h('p', { class: 'caption' }, 'Select a field to see its type, default and rules.')),
        });
      }
    }
    if (roots.size === 0)
      return this.display(placeholder('No schema', 'The fields of your CRD, or of a built-in kind, show here.'));
    await this.#tree.show([...roots.values()]);
    this.display(this.#content);
  }

  async #fields(file: FileId, root: SchemaRoot, path: string[]): Promise<TreeNode[]> {
    const node = ({ name, required, typeName, hasFields, location, ...field }: SchemaField): TreeNode => {
      const activate = () => location && this.context.reveal(location);
      return {
        key: name,
        content: [
          h('span', { class: 'name' }, name),
          h('span', { class: 'type' }, typeName),
          required && h('span', { class: 'required' }, 'required'),
        ],
        startsOpen: path.length === 0 && name === 'spec',
        children: hasFields ? () => this.#fields(file, root, [...path, name]) : undefined,
        select: () =>
          fill(this.#details, card(field.card), location && button({ class: 'tonal' }, activate, 'Go to definition')),
        activate,
      };
    };
    return ((await this.context.checker.ask('fields', file, root, path)) ?? []).map(node);
  }
}
