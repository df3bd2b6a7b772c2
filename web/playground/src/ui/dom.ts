// Builds elements. Strings only ever become text nodes, which is what keeps strangers' files harmless.
import { icon, type IconName } from './icons.js';

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('aria-') && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => typeof child === 'string' || child instanceof Node));
}

export function button(attributes: Attributes, onClick: () => unknown, ...children: Child[]): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', () => onClick());
  return element;
}

export const toolButton = (name: IconName, label: string, run: () => unknown) =>
  button({ class: 'ghost square', title: label, 'aria-label': label }, run, icon(name));

/** Something that the page offers to do. */
export interface Offer {
  title: string;
  hint?: string;
  run(): unknown;
}

export const offerButton = ({ title, hint, run }: Offer) => button({ class: 'tonal', title: hint }, run, title);

export function toggle(label: string, title: string, onChange: () => void) {
  const input = h('input', { type: 'checkbox', role: 'switch' });
  input.addEventListener('change', onChange);
  return { input, element: h('label', { class: 'toggle', title }, input, label) };
}

/** A message, with what is between backticks set as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? h('code', {}, part) : part));
}

export const plural = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function placeholder(title: string, hint: string, offer?: Offer): HTMLElement {
  return h(
    'div',
    { class: 'placeholder' },
    h('strong', {}, title),
    h('p', {}, ...prose(hint)),
    offer && offerButton(offer),
  );
}

/** Where a key moves among `count` items in a row or a column, if it does. */
export function stepFor(key: string, axis: 'row' | 'column', index: number, count: number): number | undefined {
  const [back, forth] = axis === 'row' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  return { [back]: (index + count - 1) % count, [forth]: (index + 1) % count, Home: 0, End: count - 1 }[key];
}
