import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/lib/tools.mjs';

/** A headless Chromium, as a Playwright `Browser`. */
export function launchChromium(flags = []) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('install Chromium, or set CHROMIUM to its path');
  // A page may not instantiate more than 8 MB of wasm in one call, which only an unoptimised build exceeds.
  const large = process.env.CRDCHECK_QUICK === '1' ? ['--enable-features=WebAssemblyUnlimitedSyncCompilation'] : [];
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...large, ...flags] });
}

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * Serves `folder` on loopback below the path `base`. Resolves to `{ url, close }`. `intercept(file, body)` may give
 * another body, or `false` for a 404.
 */
export async function serve(folder, base = '/', intercept = () => undefined) {
  const server = http.createServer(async (request, response) => {
    const file = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const found =
      file.startsWith(base) && (await fs.readFile(path.join(folder, file.slice(base.length))).catch(() => false));
    const body = found && ((await intercept(file, found)) ?? found);
    if (body) response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}${base}`, close: () => server.close().closeAllConnections() };
}
