import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Card, Hover } from '../types.js';
import { type Ask, plainText } from './host.js';

function plainCard({ title, description, facts }: Card): HTMLElement {
  const lines = [title, description, ...facts.map(({ label, value }) => `${label}: ${value}`)];
  return plainText(lines.filter(Boolean).join('\n'));
}

/** Describes the field under the pointer. */
export function hover(ask: Ask<Hover>, render: (card: Card) => HTMLElement = plainCard): Extension {
  return hoverTooltip(
    async (view, offset) => {
      const found = await ask(offset, view.state);
      if (!found) return null;
      const { start, end } = found.range;
      return { pos: start.offset, end: end.offset, create: () => ({ dom: render(found.card) }) };
    },
    { hideOnChange: true },
  );
}
