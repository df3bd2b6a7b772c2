import { h } from './dom.js';

const [LEAST, MOST, STEP] = [20, 85, 5];

/** A handle that sets the CSS variable `--rows` or `--columns` of `container` to a percentage. */
export function splitter(
  container: HTMLElement,
  divides: 'rows' | 'columns',
  label: string,
  initial: number,
): HTMLElement {
  const orientation = divides === 'rows' ? 'horizontal' : 'vertical';
  const range = { 'aria-valuemin': LEAST, 'aria-valuemax': MOST, 'aria-orientation': orientation };
  const handle = h('div', {
    class: `splitter ${divides}`,
    role: 'separator',
    tabindex: 0,
    'aria-label': label,
    ...range,
  });
  let share = initial;
  const move = (percent: number) => {
    share = Math.min(MOST, Math.max(LEAST, percent));
    container.style.setProperty(`--${divides}`, `${share}%`);
    handle.setAttribute('aria-valuenow', String(Math.round(share)));
  };
  handle.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  });
  handle.addEventListener('pointermove', (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const box = container.getBoundingClientRect();
    move(100 * (divides === 'rows' ? (event.clientY - box.top) / box.height : (event.clientX - box.left) / box.width));
  });
  handle.addEventListener('keydown', (event) => {
    const direction = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (direction) move(share + direction * STEP);
  });
  move(initial);
  return handle;
}
