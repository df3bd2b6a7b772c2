// The saved documents. Each has a key of its own, so that saving one can never touch another.
import { read, remove, storedKeys, write } from '../storage.js';
import { parseWork, type Work } from '../work.js';

/** The first release kept one document, under this very key. It is read where it lies, so moving it cannot fail. */
const PREFIX = 'crdcheck.work.v1';

export interface Saved {
  key: string;
  work: Work;
  /** In milliseconds since 1970. The first release did not note it. */
  savedAt: number | undefined;
  /** The browser refused it, so it lasts only as long as the page. */
  isInMemory: boolean;
}

const refused = new Map<string, string>();

export function newKey(): string {
  const random = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36));
  return `${PREFIX}.${random.join('')}`;
}

export const jsonOf = (key: string) => refused.get(key) ?? read(key);

/** Nothing if it is gone or damaged. What is damaged is left as it is. */
export function load(key: string): Saved | undefined {
  const json = jsonOf(key);
  if (json === undefined) return undefined;
  try {
    const { savedAt } = JSON.parse(json) as { savedAt?: unknown };
    const isInMemory = refused.has(key);
    return { key, work: parseWork(json), savedAt: typeof savedAt === 'number' ? savedAt : undefined, isInMemory };
  } catch {
    return undefined;
  }
}

/**
 * Returns the key that the work now has. What the browser refuses stays in memory, beside the last version that it took.
 * No other document is ever dropped to make room.
 */
export function save(key: string, work: Work, savedAt: number | undefined): string {
  const json = JSON.stringify({ ...work, savedAt });
  refused.delete(key);
  if (write(key, json)) return key;
  const spare = read(key) === undefined ? key : newKey();
  refused.set(spare, json);
  return spare;
}

export function discard(key: string): void {
  refused.delete(key);
  remove(key);
  // There may be room now.
  for (const [other, json] of refused) if (write(other, json)) refused.delete(other);
}

/** The newest first. */
export function recent(): Saved[] {
  const keys = new Set([...storedKeys().filter((key) => key.startsWith(PREFIX)), ...refused.keys()]);
  return [...keys].flatMap((key) => load(key) ?? []).sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
}

export const holdsRefusedWork = () => refused.size > 0;
