// A program that gets some URLs: a `Job` on standard input, and an `Outcome` for each URL on standard output. The
// command cannot wait for a promise, so it runs this. Node's `fetch` ignores the proxy variables before Node 24.
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import tls from 'node:tls';

export interface Job {
  urls: string[];
  milliseconds: number;
  limit: number;
}

export type Outcome = { status: number; retryAfter: string; base64: string } | { code: string; message: string };

const AT_ONCE = 8;
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

const variable = (...names: string[]) =>
  names.flatMap((name) => [process.env[name], process.env[name.toLowerCase()]]).find(Boolean);

const transport = (url: URL) => (url.protocol === 'https:' ? https : http);
const hostOf = (url: URL) => url.hostname.replace(/^\[|]$/g, '');

/** The same variables as the native binary reads, in the same order. */
function proxyFor(url: URL): URL | undefined {
  const proxy = variable('ALL_PROXY', 'HTTPS_PROXY', 'HTTP_PROXY');
  const isExempt = (entry: string) => {
    const suffix = entry.replace(/^\*/, '');
    return entry === '*' || entry === hostOf(url) || (suffix.startsWith('.') && hostOf(url).endsWith(suffix));
  };
  if (
    !proxy ||
    variable('NO_PROXY')
      ?.split(/\s*,\s*/)
      .some(isExempt)
  )
    return undefined;
  return new URL(proxy.includes('://') ? proxy : `http://${proxy}`);
}

function tunnel(proxy: URL, url: URL, signal: AbortSignal): Promise<Socket> {
  const path = `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
  const credentials = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = { host: path, ...(proxy.username && { 'proxy-authorization': `Basic ${credentials}` }) };
  return new Promise((resolve, reject) => {
    transport(proxy)
      .request(proxy.origin, { method: 'CONNECT', path, headers, signal })
      .on('connect', ({ statusCode }, socket: Socket) => {
        if (statusCode === 200) return resolve(socket);
        socket.destroy();
        reject(new Error(`the proxy answered with status ${statusCode}`));
      })
      .on('error', reject)
      .end();
  });
}

async function request(url: URL, signal: AbortSignal): Promise<http.IncomingMessage> {
  const options: http.RequestOptions = { signal, headers: { 'user-agent': 'crdcheck', host: url.host } };
  const proxy = proxyFor(url);
  if (proxy) {
    const socket = await tunnel(proxy, url, signal);
    const host = hostOf(url);
    const servername = /[a-z]/i.test(host) && !host.includes(':') ? host : '';
    options.createConnection = () => (url.protocol === 'https:' ? tls.connect({ socket, host, servername }) : socket);
  }
  return new Promise((resolve, reject) => transport(url).get(url, options, resolve).on('error', reject));
}

async function follow(start: URL, limit: number, signal: AbortSignal): Promise<Outcome> {
  for (let url = start, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await request(url, signal);
    const { statusCode: status = 0, headers } = response;
    if (REDIRECTS.includes(status) && headers.location) {
      response.destroy();
      url = new URL(headers.location, url);
      continue;
    }
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= limit) break;
    }
    return { status, retryAfter: headers['retry-after'] ?? '', base64: Buffer.concat(chunks).toString('base64') };
  }
  throw new Error('too many redirects');
}

async function get(url: string, { milliseconds, limit }: Job): Promise<Outcome> {
  const signal = AbortSignal.timeout(milliseconds);
  try {
    return await follow(new URL(url), limit, signal);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return { code: signal.aborted ? 'ETIMEDOUT' : '', message: message || code };
  }
}

const job = JSON.parse(fs.readFileSync(0, 'utf8')) as Job;
const outcomes: Outcome[] = [];
const queue = job.urls.entries();
const work = async () => {
  for (const [index, url] of queue) outcomes[index] = await get(url, job);
};
await Promise.all(Array.from({ length: AT_ONCE }, work));
process.stdout.write(JSON.stringify(outcomes));
