// A row of tabbed panels. On a wide screen the first has a column to itself; on a narrow one they all share.
import { button, fill, h, stepFor } from './dom.js';

export interface Panel {
  id: string;
  title: string;
  /** Shown in the tab. */
  badge?: HTMLElement;
  /** Shown beside the tabs. */
  tools?: HTMLElement;
  body: HTMLElement;
  onShow?(): void;
}

const wide = matchMedia('(min-width: 860px)');

export class Deck {
  readonly element: HTMLElement;
  readonly #label: string;
  readonly #tabs: Map<Panel, HTMLElement>;
  #groups: Panel[][] = [];

  constructor(label: string, panels: Panel[]) {
    this.element = h('section', { class: 'deck', 'aria-label': label });
    this.#label = label;
    this.#tabs = new Map(panels.map((panel) => [panel, this.#tab(panel)]));
    const arrange = () => {
      this.#groups = wide.matches ? [panels.slice(0, 1), panels.slice(1)] : [panels];
      fill(this.element, ...this.#groups.map((group) => this.#column(group)));
      for (const [first] of this.#groups) if (first) this.show(first);
    };
    wide.addEventListener('change', arrange);
    arrange();
  }

  show(shown: Panel): void {
    for (const panel of this.#groups.find((group) => group.includes(shown)) ?? []) {
      const tab = this.#tabs.get(panel);
      tab?.setAttribute('aria-selected', String(panel === shown));
      tab?.setAttribute('tabindex', panel === shown ? '0' : '-1');
      panel.body.hidden = panel !== shown;
      if (panel.tools) panel.tools.hidden = panel !== shown;
    }
    shown.onShow?.();
  }

  /** Shows a panel only if that does not hide `other`. */
  showBeside(shown: Panel, other: Panel): void {
    if (!this.#groups.some((group) => group.includes(shown) && group.includes(other))) this.show(shown);
  }

  #tab(panel: Panel): HTMLElement {
    const { id, title, badge, body } = panel;
    body.id = id;
    body.role = 'tabpanel';
    body.setAttribute('aria-labelledby', `${id}-tab`);
    const tab = button(
      { id: `${id}-tab`, class: 'tab', role: 'tab', 'aria-controls': id },
      () => this.show(panel),
      title,
      badge,
    );
    tab.addEventListener('keydown', (event) => {
      const group = this.#groups.find((group) => group.includes(panel)) ?? [];
      const next = group[stepFor(event.key, 'row', group.indexOf(panel), group.length) ?? -1];
      if (!next) return;
      event.preventDefault();
      this.show(next);
      this.#tabs.get(next)?.focus();
    });
    return tab;
  }

  #column(group: Panel[]): HTMLElement {
    const tabs = h(
      'div',
      { role: 'tablist', 'aria-label': this.#label },
      ...group.map((panel) => this.#tabs.get(panel)),
    );
    const bar = h('div', { class: 'bar' }, tabs, ...group.map((panel) => panel.tools));
    return h('div', { class: 'column' }, bar, ...group.map((panel) => panel.body));
  }
}
