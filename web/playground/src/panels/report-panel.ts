import type { Report } from '../checker/report.js';
import type { Context } from '../context.js';
import type { Panel } from '../ui/deck.js';
import { h } from '../ui/dom.js';

/** A panel that shows something of the latest report. It draws only while it can be seen. */
export abstract class ReportPanel implements Panel {
  abstract readonly id: string;
  abstract readonly title: string;
  readonly body = h('div', { class: 'panel' });
  protected readonly context: Context;
  #undrawn: Report | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  update(report: Report): void {
    this.#undrawn = report;
    if (!this.body.hidden) this.onShow();
  }

  onShow(): void {
    if (this.#undrawn) void this.draw(this.#undrawn);
    this.#undrawn = undefined;
  }

  /** The report that waits to be drawn is out of date. */
  protected forget(): void {
    this.#undrawn = undefined;
  }

  /** Putting an element back where it is would lose its focus and its scroll position. */
  protected display(element: HTMLElement): void {
    if (element.parentNode !== this.body) this.body.replaceChildren(element);
  }

  protected abstract draw(report: Report): void | Promise<void>;
}
