// Takes docs/images/playground.png from the built page.
import path from 'node:path';
import { launchChromium, serve } from '../support/chromium.mjs';
import { root } from '../support/cli.mjs';

const [site, browser] = await Promise.all([serve(path.join(root, 'dist/playground')), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 830 }, deviceScaleFactor: 1.25 });
  await page.goto(site.url);
  await page.getByRole('treeitem', { name: /^retries/ }).click();
  await page.evaluate(() => document.fonts.ready);
  // The time depends on the build and the machine.
  await page.addStyleTag({ content: '.timing { visibility: hidden }' });
  await page.screenshot({ path: path.join(root, 'docs/images/playground.png') });
} finally {
  await Promise.all([site.close(), browser.close()]);
}
