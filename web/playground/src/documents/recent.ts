// The list of recent documents.
import { BLANK } from '../examples.js';
import { button, fill, h, placeholder, plural, toolButton } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { showDialog } from '../ui/overlays.js';
import { FILES, type Work } from '../work.js';
import type { Session } from './session.js';
import { discard, recent, save, type Saved } from './shelf.js';

/** Such as `Database orders`. It is only a label, so a glance at the text will do. */
function titleOf({ schema, resource, previous }: Work): string {
  const starts = [resource, schema, previous].map((text) => text.slice(0, 5000));
  for (const text of starts) {
    const [kind, name] = ['kind', 'name'].map((key) => new RegExp(`\\b${key}"?: *["']?([\\w.:-]+)`).exec(text)?.[1]);
    if (kind) return `${kind.replace('CustomResourceDefinition', 'CRD')} ${name ?? ''}`.trim();
  }
  return /\w.{0,60}/.exec(starts.join('\n'))?.[0] ?? 'Untitled';
}

function detailsOf({ work, savedAt, isInMemory }: Saved, isOpen: boolean): string {
  const texts = FILES.map((file) => work[file].trimEnd()).filter(Boolean);
  const lines = texts.reduce((sum, text) => sum + text.split('\n').length, 0);
  const time = savedAt && new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const details = [
    isOpen && 'Open now',
    isInMemory ? 'Not saved: it goes when you leave' : time,
    plural(lines, 'line'),
  ];
  return details.filter(Boolean).join(' · ');
}

export function showRecent(session: Session, onChange: () => void): void {
  session.flush();
  const row = (saved: Saved) => {
    const title = titleOf(saved.work);
    const choose = () => {
      dialog.close();
      session.open(saved);
    };
    const details = h('span', { class: 'summary' }, detailsOf(saved, saved.key === session.key));
    const open = button({ class: 'document' }, choose, h('strong', {}, title), details);
    const restore = () => {
      save(saved.key, saved.work, saved.savedAt);
      fill(item, open, deleteButton);
      deleteButton.focus();
      onChange();
    };
    const remove = () => {
      discard(saved.key);
      const undo = button({ class: 'tonal' }, restore, 'Undo');
      fill(item, h('span', { class: 'deleted' }, `Deleted ${title}`), undo);
      undo.focus();
      onChange();
    };
    const deleteButton = toolButton('bin', `Delete ${title}`, remove);
    const item: HTMLElement = h('li', {}, open, deleteButton);
    return item;
  };
  const startNew = () => {
    dialog.close();
    session.open({ work: BLANK.work, example: BLANK });
  };
  const rows = recent().map(row);
  const dialog = showDialog(
    'Recent documents',
    'recent',
    rows.length > 0 ? h('ul', {}, ...rows) : placeholder('Nothing yet', 'Whatever you edit is kept here.'),
    h(
      'div',
      { class: 'dialog-footer' },
      h('span', { class: 'summary' }, 'Kept in this browser only.'),
      button({}, startNew, icon('plus'), 'New document'),
    ),
  );
  rows[0]?.querySelector('button')?.focus();
}
