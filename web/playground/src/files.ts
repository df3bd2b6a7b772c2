// Files on the user's disk.
import { h } from './ui/dom.js';
import { MAX_TEXT } from './work.js';

/** An error's message is for the user. */
export async function readFile(file: File): Promise<string> {
  if (file.size > MAX_TEXT)
    throw new Error(`${file.name} is larger than ${MAX_TEXT / 1e6} MB. Check it with the command line.`);
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new Error(`${file.name} cannot be read.`);
  // PowerShell's `>` writes UTF-16.
  const mark = String(new Uint8Array(bytes.slice(0, 2)));
  const encoding = mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file.name} is not UTF-8 or UTF-16 text.`, { cause });
  }
}

export function pickFiles(onFiles: (files: File[]) => void): void {
  const input = h('input', { type: 'file', accept: '.yaml,.yml,.json', multiple: true });
  input.addEventListener('change', () => onFiles([...(input.files ?? [])]));
  input.click();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It listens in the capture phase, or CodeMirror would insert the file at the pointer. */
export function acceptDrops(target: HTMLElement, onFiles: (files: File[]) => void): void {
  const listen = (type: 'dragover' | 'dragleave' | 'drop') =>
    target.addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        target.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop') onFiles([...event.dataTransfer.files]);
      },
      true,
    );
  (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
}

/** A file dropped beside an editor would otherwise take the page's place. */
export function ignoreStrayDrops(): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  }
}
