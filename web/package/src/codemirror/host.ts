import type { EditorState } from '@codemirror/state';

/** Asks the checker about an offset. It may be in a worker, and answer later. */
export type Ask<T> = (offset: number, state: EditorState) => T | null | undefined | Promise<T | null | undefined>;

export function plainText(text: string): HTMLElement {
  const element = document.createElement('div');
  element.className = 'cm-crdcheck-text';
  element.textContent = text;
  return element;
}
