// Downloads from the public catalog. The page does this and not the worker, since only the page is bound by its
// Content-Security-Policy.
import type { CatalogFile } from './checker/catalog-files.js';

const TIMEOUT_MS = 30_000;

/** It stands in index.html, beside the policy that has to allow it. */
const address = document.querySelector<HTMLMetaElement>('meta[name="crdcheck-catalog"]')?.content ?? '';

export const catalogHost = new URL(address, location.href).host;

export async function downloadFromCatalog(path: string): Promise<CatalogFile> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(address + path, { credentials: 'omit', referrerPolicy: 'no-referrer', signal });
    return { path, status: response.status, text: await response.text() };
  } catch {
    return { path, status: 0, text: `${catalogHost} does not answer` };
  }
}
