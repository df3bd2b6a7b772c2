// What floats above the page: menus, dialogs and toasts.
import { button, type Child, fill, h, stepFor } from './dom.js';
import { icon } from './icons.js';

export interface MenuItem {
  content: Child[];
  choose(): unknown;
}

/** Opens below `anchor`, or above it where there is no room. */
export function showMenu(
  label: string,
  anchor: { left: number; top: number; bottom: number },
  items: MenuItem[],
): void {
  const opener = document.activeElement as HTMLElement | null;
  const menu = h('div', { class: 'menu', role: 'menu', popover: 'auto', 'aria-label': label });
  const close = () => {
    menu.remove();
    opener?.focus();
  };
  const entries = items.map(({ content, choose }) => {
    const run = () => {
      close();
      choose();
    };
    return button({ role: 'menuitem' }, run, ...content);
  });
  menu.append(...entries);
  menu.addEventListener('toggle', () => menu.matches(':popover-open') || menu.remove());
  menu.addEventListener('keydown', (event) => {
    const next =
      entries[stepFor(event.key, 'column', entries.indexOf(event.target as HTMLButtonElement), entries.length) ?? -1];
    if (event.key === 'Escape' || event.key === 'Tab') close();
    else if (next) next.focus();
    else return;
    event.preventDefault();
  });
  (document.querySelector('main') ?? document.body).append(menu);
  menu.showPopover();
  const GAP = 6;
  const top =
    anchor.bottom + GAP + menu.offsetHeight < innerHeight ? anchor.bottom + GAP : anchor.top - GAP - menu.offsetHeight;
  menu.style.left = `${Math.max(GAP, Math.min(anchor.left, innerWidth - menu.offsetWidth - GAP))}px`;
  menu.style.top = `${Math.max(GAP, top)}px`;
  entries[0]?.focus();
}

export function showDialog(title: string, className: string, ...content: Child[]): HTMLDialogElement {
  const close = button({ class: 'ghost square', 'aria-label': 'Close' }, () => dialog.close(), icon('close'));
  const heading = h('div', { class: 'dialog-title' }, h('h2', { id: 'dialog-title' }, title), close);
  const dialog = h('dialog', { class: className, 'aria-labelledby': 'dialog-title' }, heading, ...content);
  dialog.addEventListener('close', () => dialog.remove());
  dialog.addEventListener('pointerdown', (event) => event.target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export const toasts = h('div', { class: 'toasts', role: 'status' });

interface ToastOptions {
  /** A failure stays until it is dismissed. */
  failure?: boolean;
  action?: [label: string, run: () => void];
}

export function toast(message: string, { failure = false, action }: ToastOptions = {}): void {
  const dismiss = (): void => element.remove();
  const act = () => {
    dismiss();
    action?.[1]();
  };
  const element = h(
    'div',
    { class: failure ? 'toast failure' : 'toast' },
    icon(failure ? 'error' : 'ok'),
    h('span', {}, message),
    action && button({ class: 'tonal' }, act, action[0]),
    button({ class: 'ghost square', 'aria-label': 'Dismiss' }, dismiss, icon('close')),
  );
  fill(toasts, element);
  if (!failure) setTimeout(dismiss, action ? 15_000 : 4000);
}
