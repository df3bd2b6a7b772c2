// The object that proves a break.
import type { Break } from 'crdcheck';
import { h } from '../ui/dom.js';

function shown(title: string, object: object, isOpen: boolean): HTMLElement {
  const text = h('pre', { tabindex: 0 }, JSON.stringify(object, null, 2));
  const details = h('details', { class: 'witness' }, h('summary', {}, title), text);
  details.toggleAttribute('open', isOpen);
  return details;
}

export function witnessOf({ witness, previous }: Break, isOpen: boolean): HTMLElement[] {
  if (!witness) return [];
  if (!previous) return [shown('Witness', witness, isOpen)];
  return [shown('Stored object', previous, isOpen), shown('Witness, an update of it', witness, isOpen)];
}
