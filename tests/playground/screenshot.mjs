// Takes docs/images/playground.png from the built page.
import path from 'node:path';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root } from '../support/cli.mjs';

const [site, browser] = await Promise.all([serve(path.join(root, 'dist/playground')), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1180, height: 720 }, deviceScaleFactor: 1.25 });
  await page.goto(site.url);
  await page.locator('.cm-lintRange').hover();
  await page.locator('.cm-tooltip .tonal').waitFor();
  await page.screenshot({ path: path.join(root, 'docs/images/playground.png') });
} finally {
  await Promise.all([site.close(), browser.close()]);
}
