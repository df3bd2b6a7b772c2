// One diagnostic, in the problem list or in a tooltip.
import type { Diagnostic, Fix, Location } from 'crdcheck';
import { catalogHost } from '../catalog.js';
import type { Context } from '../context.js';
import { markdown } from '../ui/cards.js';
import { button, h, type Offer, offerButton, plural, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { showDialog } from '../ui/overlays.js';
import { fileNamed, TITLES } from '../work.js';
import { witnessOf } from './witness.js';

/** Ctrl+. has them all. */
const MOST_CHOICES = 4;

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

/** What the page can do about a problem that no edit mends. */
export function remedies(context: Context, { code }: Diagnostic): Offer[] {
  if (code !== 'unknown-kind') return [];
  const pick = { title: 'Open its CRD…', run: () => context.pickSchema() };
  const hint = `Downloads the schemas of unknown kinds from ${catalogHost}, which learns their names and nothing else`;
  return context.usesCatalog
    ? [pick]
    : [{ title: 'Use the public catalog', hint, run: () => context.useCatalog(true) }, pick];
}

function fixButton(context: Context, diagnostic: Diagnostic, fix: Fix): HTMLElement {
  const guess = !fix.safe && h('span', { class: 'guess', title: 'This fix may change the meaning' }, 'guess');
  const apply = () => context.applyFix(diagnostic, fix);
  return button({ class: 'tonal' }, apply, icon('fix'), h('span', {}, ...prose(fix.title)), guess);
}

/** Adds the fixes that take a choice to a drawn problem. Finding them costs a check, so only some problems get them. */
export async function addChoices(context: Context, diagnostic: Diagnostic, element: Element): Promise<void> {
  const file = fileNamed(diagnostic.file);
  const choices = (file && (await context.checker.ask('choices', file, diagnostic))) ?? [];
  const lastLine = element.querySelector('.last-line');
  if (choices.length === 0 || !lastLine) return;
  lastLine.before(...lastLine.querySelectorAll(':scope > :not(.tonal, .code)'));
  lastLine.lastElementChild?.before(
    ...choices.slice(0, MOST_CHOICES).map((fix) => fixButton(context, diagnostic, fix)),
  );
}

export function problem(context: Context, diagnostic: Diagnostic, where: 'list' | 'tooltip'): HTMLElement {
  const { severity, message, help, code, related, fixes } = diagnostic;
  const words = [h('span', { class: 'unseen' }, `${severity}: `), ...prose(message)];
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
  const buttons = [
    ...fixes.map((fix) => fixButton(context, diagnostic, fix)),
    ...remedies(context, diagnostic).map(offerButton),
  ];
  const lastLine = buttons.length > 0 ? buttons : lines.splice(-1);
  return h(
    'div',
    { class: `problem ${severity}` },
    icon(severity),
    h('div', { class: 'problem-text' }, ...lines, h('div', { class: 'last-line' }, ...lastLine, codeButton)),
    where === 'list' && h('span', { class: 'place' }, place(diagnostic)),
  );
}
