import { type ExtensionContext, Uri, workspace } from 'vscode';
import { readCached, writeCached } from './cache';
import { Consent } from './consent';
import { reasonOf } from './messages';
import type { Downloaded } from './protocol';

const SECONDS = 15;
const AT_ONCE = 8;
const FRESH_FOR_MS = 24 * 60 * 60 * 1000;
const MAX_BYTES = 32 << 20;

/** The one place where the extension downloads. */
export class Catalog {
  readonly consent: Consent<true>;

  constructor(private readonly extension: ExtensionContext) {
    this.consent = new Consent(extension, 'catalog.v1', 'crdcheck.usesCatalog');
  }

  /** The setting's scope is `machine`, so VS Code ignores a workspace's value. */
  get location(): string {
    return workspace.getConfiguration('crdcheck').get<string>('catalogUrl') || 'public';
  }

  async downloadAll(urls: string[]): Promise<Downloaded[]> {
    const results: Downloaded[] = [];
    for (let start = 0; start < urls.length; start += AT_ONCE) {
      results.push(...(await Promise.all(urls.slice(start, start + AT_ONCE).map((url) => this.download(url)))));
    }
    return results;
  }

  private async download(url: string): Promise<Downloaded> {
    if (!this.consent.choice) return { error: 'downloads are turned off' };
    const stored = Uri.joinPath(this.extension.globalStorageUri, 'downloads-1', await digest(url));
    const cached = await readCached(stored);
    if (cached && cached.ageMs < FRESH_FOR_MS) return { text: cached.text || undefined };
    try {
      const text = await get(url);
      await writeCached(stored, text);
      return { text: text || undefined };
    } catch (error) {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      return cached ? { text: cached.text || undefined } : { error: reasonOf(cause) };
    }
  }
}

/** Empty where there is no such file. */
async function get(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(SECONDS * 1000) });
  if (response.status === 404) return '';
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((bytes += chunk.length) > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES >> 20} MiB`);
      stream.enqueue(chunk);
    },
  });
  const text = await new Response(response.body?.pipeThrough(limit)).text();
  // A network's login page must not stay in the cache.
  if (!text.trimStart().startsWith('{')) throw new Error('the answer is not JSON');
  return text;
}

async function digest(text: string): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
