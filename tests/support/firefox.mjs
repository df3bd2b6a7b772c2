import { firefox } from 'playwright-core';
import { findFirefox } from '../../scripts/lib/tools.mjs';

/** A headless Firefox as it is released, driven over WebDriver BiDi, as a Playwright `Browser`. */
export function launchFirefox() {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error('install Firefox, or set FIREFOX to its path');
  return firefox.launch({ channel: 'moz-firefox', executablePath });
}
