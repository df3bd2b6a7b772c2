import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';

/** The schema of `example.com/v1` `Widget`, as a catalog has it. */
export const WIDGET_SCHEMA = JSON.stringify({
  type: 'object',
  properties: {
    spec: { type: 'object', properties: { size: { type: 'integer', maximum: 9 } }, additionalProperties: false },
  },
});

/** Leaves out whatever proxy the machine has. */
export const NO_PROXIES = Object.fromEntries(
  ['ALL_PROXY', 'HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']
    .flatMap((name) => [name, name.toLowerCase()])
    .map((name) => [name, undefined]),
);

async function listen(t, server, asked) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, asked, stop };
}

/** A server on this machine. `answer(path)` gives `[status, body, headers]`, at once or later. */
export function startCatalog(t, answer) {
  const asked = [];
  const server = http.createServer(async ({ url }, response) => {
    asked.push(url);
    const [status, body, headers] = await answer(url);
    response.writeHead(status, headers).end(body);
  });
  return listen(t, server, asked);
}

/** A proxy that leads every tunnel to the server at `url`. */
export function startProxy(t, url) {
  const asked = [];
  const server = http.createServer().on('connect', (request, client) => {
    asked.push(request.url);
    const upstream = net.connect(new URL(url).port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
  });
  return listen(t, server, asked);
}
