// A tree whose branches are fetched as they open, with the keys of the ARIA tree pattern.
import { type Child, fill, h, stepFor } from './dom.js';
import { icon } from './icons.js';

export interface TreeNode {
  /** Unique among its siblings, and the same after an edit, so that what is open stays open. */
  key: string;
  content: Child[];
  startsOpen?: boolean;
  children?: (() => TreeNode[] | Promise<TreeNode[]>) | undefined;
  select?(): void;
  activate?(): void;
}

interface Row {
  node: TreeNode;
  path: string;
  level: number;
  open: boolean;
}

export class Tree {
  readonly element: HTMLElement;
  /** What the user opened or closed, by path. */
  readonly #toggled = new Map<string, boolean>();
  #roots: TreeNode[] = [];
  #rows: Row[] = [];
  #current: string | undefined;
  #drawing = 0;

  constructor(label: string) {
    this.element = h('div', { class: 'tree', role: 'tree', 'aria-label': label });
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  show(roots: TreeNode[]): Promise<void> {
    this.#roots = roots;
    return this.#draw();
  }

  async #flatten(nodes: TreeNode[], parent: string, level: number): Promise<Row[]> {
    const branches = nodes.map(async (node): Promise<Row[]> => {
      const path = `${parent}\n${node.key}`;
      const open = node.children !== undefined && (this.#toggled.get(path) ?? node.startsOpen ?? false);
      return [
        { node, path, level, open },
        ...(open ? await this.#flatten((await node.children?.()) ?? [], path, level + 1) : []),
      ];
    });
    return (await Promise.all(branches)).flat();
  }

  async #draw(): Promise<void> {
    const drawing = ++this.#drawing;
    const rows = await this.#flatten(this.#roots, '', 1);
    if (drawing !== this.#drawing) return;
    const focused = this.element.contains(document.activeElement);
    this.#rows = rows;
    fill(this.element, ...rows.map((row, index) => this.#item(row, index)));
    this.#select(
      Math.max(
        0,
        rows.findIndex((row) => row.path === this.#current),
      ),
      focused,
    );
  }

  #item(row: Row, index: number): HTMLElement {
    const { node, level, open } = row;
    const state = { 'aria-level': level, 'aria-expanded': node.children && open, 'aria-selected': false };
    const twisty = h('span', { class: 'twisty' }, node.children && icon('chevron'));
    const item = h(
      'div',
      { role: 'treeitem', tabindex: -1, style: `--level: ${level}`, ...state },
      twisty,
      ...node.content,
    );
    item.addEventListener('click', (event) => {
      this.#select(index, true);
      if (node.children && (!open || twisty.contains(event.target as Node))) this.#toggle(row);
    });
    item.addEventListener('dblclick', () => node.activate?.());
    return item;
  }

  #toggle(row: Row): void {
    this.#toggled.set(row.path, !row.open);
    void this.#draw();
  }

  #select(index: number, focus: boolean): void {
    const [row, item] = [this.#rows[index], this.element.children[index]];
    if (!row || !(item instanceof HTMLElement)) return;
    const old = this.element.querySelector<HTMLElement>('[tabindex="0"]');
    if (old) Object.assign(old, { tabIndex: -1, ariaSelected: 'false' });
    Object.assign(item, { tabIndex: 0, ariaSelected: 'true' });
    this.#current = row.path;
    if (focus) item.focus();
    row.node.select?.();
  }

  #onKey(event: KeyboardEvent): void {
    const index = this.#rows.findIndex((row) => row.path === this.#current);
    const row = this.#rows[index];
    if (!row) return;
    const next = stepFor(event.key, 'column', index, this.#rows.length);
    if (next !== undefined) this.#select(next, true);
    else if (event.key === 'Enter' && row.node.activate) row.node.activate();
    else if (event.key === (row.open ? 'ArrowLeft' : 'ArrowRight') || event.key === ' ') this.#toggle(row);
    else if (event.key === 'ArrowRight') this.#select(index + 1, true);
    else if (event.key === 'ArrowLeft')
      this.#select(
        this.#rows.findLastIndex((above, at) => at < index && above.level < row.level),
        true,
      );
    else return;
    event.preventDefault();
  }
}
