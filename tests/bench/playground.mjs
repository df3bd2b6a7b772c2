// What the playground downloads before its first verdict.
import { beforeFirstVerdict, MOST_BYTES } from '../playground/first-verdict.mjs';
import { launchChromium } from '../support/chromium.mjs';
import { row } from './measure.mjs';

const kilobytes = (bytes) => `${Math.round(bytes / 1000).toLocaleString('en')} KB`;

export async function playground() {
  const browser = await launchChromium();
  const files = await beforeFirstVerdict(browser).finally(() => browser.close());
  const total = Object.values(files).reduce((sum, size) => sum + size);
  const work = 'playground: bytes before the first verdict, gzipped';
  row(work, kilobytes(total), kilobytes(MOST_BYTES), total / MOST_BYTES, { most: 1 });
}
