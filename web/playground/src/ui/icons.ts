// Outlines on a 16 by 16 grid.

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z';

const PATHS = {
  error: `${RING}M5.9 5.9l4.2 4.2m0-4.2-4.2 4.2`,
  warning: 'M8 2 14.5 13.5h-13zM8 6.5v3m0 2v.01',
  note: `${RING}M8 7.5V11m0-6v.01`,
  ok: `${RING}M5.3 8.2l1.9 1.9 3.5-4`,
  chevron: 'M4.5 6.25 8 9.75l3.5-3.5',
  close: 'M4 4l8 8m0-8-8 8',
  fix: 'M9 1.75 3.5 9h4L7 14.25 12.5 7h-4z',
  open: 'M2 12.5V3.5h4l1.5 1.75H13V7.5M2 12.5l2-5h10.5l-2 5z',
  download: 'M8 2.5v7.5M5 7.25l3 3 3-3M3 13.25h10',
  link: 'M6.5 9.5l3-3M7.25 4.5l1-1a3 3 0 0 1 4.25 4.25l-1 1M8.75 11.5l-1 1A3 3 0 0 1 3.5 8.25l1-1',
  theme: 'M7.25 2.25a5.8 5.8 0 1 0 6.5 6.5 4.7 4.7 0 0 1-6.5-6.5z',
  keys: 'M1.75 4h12.5v8H1.75zM5.5 9.5h5M4.5 6.5v.01m2.33 0v.01m2.34 0v.01m2.33 0v.01',
  clock: `${RING}M8 4.75V8l2.25 1.5`,
  bin: 'M2.75 4.25h10.5M6.25 4.25v-2h3.5v2M4 4.25l.6 9.5h6.8l.6-9.5M6.75 7v4m2.5-4v4',
  copy: 'M5.75 5.75h7.5v7.5h-7.5zM10.25 3.5v-.75h-7.5v7.5h.75',
  plus: 'M8 3.5v9M3.5 8h9',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const create = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = create('svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('class', `icon icon-${name}`);
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(create('path')).setAttribute('d', PATHS[name]);
  return svg;
}
