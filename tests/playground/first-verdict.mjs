// What the page downloads before its first verdict, for the test and for the benchmark.
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { serve } from '../support/chromium.mjs';
import { root } from '../support/cli.mjs';

export const MOST_BYTES = 1.2e6;

/** The gzipped size of each file that is asked for while no verdict shows, by its name without the hash. */
export async function beforeFirstVerdict(browser, fragment = '') {
  const page = await browser.newPage();
  const verdict = page.locator('.coverage');
  const sizes = {};
  const count = async (file, body) => {
    // The page cannot be asked while it waits for its own HTML.
    if (!file.endsWith('.html') && (await verdict.count()) > 0) return;
    sizes[path.basename(file).replace(/-[\w-]{8}(?=\.\w+$)/, '')] = gzipSync(body, { level: 9 }).length;
  };
  // Each file is held back until it is counted, so a verdict that needs it cannot come first.
  const site = await serve(path.join(root, 'dist/playground'), '/', (file, body) => count(file, body).catch(() => {}));
  try {
    await page.goto(site.url + fragment);
    await verdict.waitFor({ timeout: 90_000 });
    return sizes;
  } finally {
    await page.close();
    site.close();
  }
}
