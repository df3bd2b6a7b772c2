// Each CEL rule's share of its budget, shown after it.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import type { RuleCost } from '../types.js';
import { budgetShare } from './budget.js';

class Hint extends WidgetType {
  readonly label: string;
  readonly text: string;
  readonly over: boolean;

  constructor({ label, cost, limit }: RuleCost) {
    super();
    this.label = label;
    this.over = cost > limit;
    // Rules stand far to the right, where the whole label would not fit.
    this.text = `${budgetShare(cost, limit)} ${this.over ? 'budget' : 'of budget'}`;
  }

  override eq(other: Hint): boolean {
    return other.label === this.label && other.text === this.text;
  }

  toDOM(): HTMLElement {
    const className = `cm-crdcheck-cost cost-hint${this.over ? ' over' : ''}`;
    return Object.assign(document.createElement('span'), { className, title: this.label, textContent: this.text });
  }
}

export const setCosts = StateEffect.define<RuleCost[]>();

export const costHints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(hints, transaction) {
    const costs = transaction.effects.find((effect) => effect.is(setCosts))?.value;
    if (!costs) return hints.map(transaction.changes);
    return Decoration.set(
      costs.map((rule) => Decoration.widget({ widget: new Hint(rule), side: 1 }).range(rule.hintOffset)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
