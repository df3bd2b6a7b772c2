// The blocks that tooltips and panels share.
import type { Card } from 'crdcheck';
import { h, prose } from './dom.js';

export function card({ title, description, facts }: Card): HTMLElement {
  const [signature, remark] = title.split(/(?= {2}# \w+$)/);
  const rows = facts.flatMap(({ label, value }) => [h('dt', {}, label), h('dd', {}, value)]);
  return h(
    'div',
    { class: 'card' },
    h('div', { class: 'card-title' }, signature, remark && h('span', { class: 'yaml-comment' }, remark)),
    description !== '' && h('p', {}, ...prose(description)),
    rows.length > 0 && h('dl', {}, ...rows),
  );
}

/** The little Markdown that a code's explanation uses: paragraphs, lists, code blocks and code spans. */
export function markdown(text: string): HTMLElement[] {
  const block = (lines: string) =>
    lines.startsWith('- ')
      ? h(
          'ul',
          {},
          ...lines
            .split(/^- /m)
            .slice(1)
            .map((item) => h('li', {}, ...prose(item))),
        )
      : h('p', {}, ...prose(lines));
  return text.split(/^```\w*\n([^]*?)^```$/m).flatMap((part, index): HTMLElement[] => {
    if (index % 2 === 1) return [h('pre', {}, part)];
    return part
      .split(/\n{2,}|\n(?=- )/)
      .map((lines) => lines.trim())
      .filter(Boolean)
      .map(block);
  });
}
