// One diagnostic, in the problem list or in a tooltip.
import type { Diagnostic, Location } from 'crdcheck';
import type { Context } from '../context.js';
import { markdown } from '../ui/cards.js';
import { button, h, plural, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { showDialog } from '../ui/overlays.js';
import { fileNamed, TITLES } from '../work.js';
import { witnessOf } from './witness.js';

function place({ file, range }: Location): string {
  const id = fileNamed(file);
  return `${id ? TITLES[id] : file} ${range.start.line}:${range.start.column}`;
}

/** A long path wraps at its dots. */
const breakable = (path: string) => path.split(/(?=\.)/).flatMap((step) => [h('wbr'), step]);

async function explain(context: Context, { code, causes }: Diagnostic): Promise<void> {
  const explanation = (await context.checker.ask('explain', code)) ?? '';
  const answer = causes.length > 0 && [
    h('h3', {}, `The server would answer with ${plural(causes.length, 'cause')}`),
    h(
      'ul',
      { class: 'causes' },
      ...causes.map(({ field, reason }) => h('li', {}, ...breakable(field), h('span', {}, reason))),
    ),
  ];
  showDialog(
    code,
    'explanation',
    h('div', { class: 'dialog-body', tabindex: 0 }, ...markdown(explanation), ...(answer || [])),
  );
}

export function problem(context: Context, diagnostic: Diagnostic, where: 'list' | 'tooltip'): HTMLElement {
  const { severity, message, help, code, related, fixes } = diagnostic;
  const words = [h('span', { class: 'unseen' }, `${severity}: `), ...prose(message)];
  const fixButtons = fixes.map((fix) => {
    const guess = !fix.safe && h('span', { class: 'guess', title: 'This fix may change the meaning' }, 'guess');
    return button(
      { class: 'tonal' },
      () => context.applyFix(diagnostic, fix),
      icon('fix'),
      h('span', {}, ...prose(fix.title)),
      guess,
    );
  });
  const codeButton = button({ class: 'code', title: 'Explain this code' }, () => explain(context, diagnostic), code);
  const link = (other: Diagnostic['related'][number]) =>
    button(
      { class: 'related' },
      () => context.reveal(other),
      h('span', { class: 'place' }, place(other)),
      ' ',
      ...prose(other.message),
    );
  const lines = [
    where === 'list'
      ? button({ class: 'message' }, () => context.reveal(diagnostic), ...words)
      : h('div', { class: 'message' }, ...words),
    ...(help === undefined ? [] : [h('p', { class: 'help' }, ...prose(help))]),
    ...witnessOf(diagnostic, where === 'list'),
    ...related.map(link),
  ];
  const lastLine = fixes.length > 0 ? fixButtons : lines.splice(-1);
  return h(
    'div',
    { class: `problem ${severity}` },
    icon(severity),
    h('div', { class: 'problem-text' }, ...lines, h('div', { class: 'last-line' }, ...lastLine, codeButton)),
    where === 'list' && h('span', { class: 'place' }, place(diagnostic)),
  );
}
