// A throwaway kube-apiserver and etcd on loopback, and a small client for it.
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import https from 'node:https';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { apiServerEnvironment, KUBERNETES, tool } from '../../scripts/lib/tools.mjs';
import { execute } from './cli.mjs';
import { until } from './wait.mjs';

export const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';

// These plugins judge a request against cluster state, which no offline check can know.
const STATEFUL_ADMISSION =
  'ServiceAccount,NamespaceLifecycle,MutatingAdmissionWebhook,ValidatingAdmissionWebhook,' +
  'Priority,RuntimeClass,ResourceQuota,LimitRanger,PodSecurity';

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => net.createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

class ApiServer {
  // The server signs its own certificate.
  #agent = new https.Agent({ keepAlive: true, maxSockets: 16, rejectUnauthorized: false });
  #tokens = { admin: randomBytes(16).toString('hex'), nobody: randomBytes(16).toString('hex') };
  #children = [];
  #cleanUp = () => {
    for (const child of this.#children) child.kill('SIGKILL');
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  };

  /** A temporary folder, removed with the server. */
  home = fs.mkdtempSync(path.join(os.tmpdir(), 'apiserver-'));
  /** Has the contexts `admin` (current) and `nobody`, who has no rights under `--authorization-mode=RBAC`. */
  kubeconfig = path.join(this.home, 'kubeconfig');
  /** An environment in which `kubectl` is found and talks to this server alone. */
  env = {
    KUBECONFIG: this.kubeconfig,
    KUBECACHEDIR: path.join(this.home, 'kubectl-cache'),
    PATH: `${path.dirname(tool('kube', 'kubectl'))}${path.delimiter}${process.env.PATH}`,
  };

  async start(version, flags) {
    this.version = version;
    process.on('exit', this.#cleanUp);
    const [client, peer, port] = await freePorts(3);
    this.port = port;
    const [clientUrl, peerUrl] = [client, peer].map((number) => `http://127.0.0.1:${number}`);
    const { home } = this;
    this.#writeCredentials();
    this.#spawn(tool('kube', 'etcd'), [
      `--data-dir=${home}/etcd`,
      '--unsafe-no-fsync',
      `--listen-client-urls=${clientUrl}`,
      `--advertise-client-urls=${clientUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
    ]);
    const server = this.#spawn(tool(apiServerEnvironment(version), 'kube-apiserver'), [
      `--etcd-servers=${clientUrl}`,
      `--cert-dir=${home}/certs`,
      `--secure-port=${port}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--service-account-key-file=${home}/sa.key`,
      `--service-account-signing-key-file=${home}/sa.key`,
      '--service-account-issuer=https://localhost',
      `--token-auth-file=${home}/tokens.csv`,
      '--service-cluster-ip-range=10.0.0.0/16',
      '--allow-privileged',
      '--enable-priority-and-fairness=false',
      `--disable-admission-plugins=${STATEFUL_ADMISSION}`,
      ...(typeof flags === 'function' ? flags(home) : flags),
    ]);
    const ready = async () => {
      if (server.exitCode !== null) throw new Error(`kube-apiserver stopped:\n${this.log().slice(-2000)}`);
      return (await this.call('GET', '/readyz').catch(() => undefined))?.status === 200;
    };
    await until(ready, 'kube-apiserver to be ready', 180_000);
  }

  #writeCredentials() {
    const write = (name, text) => fs.writeFileSync(path.join(this.home, name), text);
    const { admin, nobody } = this.#tokens;
    write('tokens.csv', `${admin},admin,1,system:masters\n${nobody},nobody,2\n`);
    write(
      'sa.key',
      generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
    );
    const users = Object.entries(this.#tokens);
    write(
      'kubeconfig',
      JSON.stringify({
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': 'admin',
        clusters: [
          { name: 'local', cluster: { server: `https://127.0.0.1:${this.port}`, 'insecure-skip-tls-verify': true } },
        ],
        users: users.map(([name, token]) => ({ name, user: { token } })),
        contexts: users.map(([name]) => ({ name, context: { cluster: 'local', user: name } })),
      }),
    );
  }

  #spawn(program, args) {
    const log = fs.openSync(path.join(this.home, `${path.basename(program)}.log`), 'w');
    const child = spawn(program, args, { stdio: ['ignore', log, log] });
    fs.closeSync(log);
    this.#children.push(child);
    return child;
  }

  log() {
    return fs.readFileSync(path.join(this.home, 'kube-apiserver.log'), 'utf8');
  }

  /** Sends `body`, an object or JSON or YAML text. Resolves to `{ status, body, text, warnings }`. */
  call(method, apiPath, body, { type, user = 'admin' } = {}) {
    const text = typeof body === 'object' ? JSON.stringify(body) : body;
    const headers = {
      authorization: `Bearer ${this.#tokens[user]}`,
      accept: 'application/json',
      'content-type': type ?? (typeof body !== 'string' || isJson(body) ? 'application/json' : 'application/yaml'),
    };
    return new Promise((resolve, reject) => {
      const request = https.request({
        host: '127.0.0.1',
        port: this.port,
        path: apiPath,
        method,
        headers,
        agent: this.#agent,
      });
      request.on('error', (error) => {
        // The server closes idle connections.
        if (request.reusedSocket && error.code === 'ECONNRESET')
          resolve(this.call(method, apiPath, body, { type, user }));
        else reject(error);
      });
      request.on('response', (response) => {
        response
          .setEncoding('utf8')
          .toArray()
          .then((chunks) => {
            const text = chunks.join('');
            const warnings = (response.headersDistinct.warning ?? []).map((line) =>
              line.slice('299 - "'.length, -1).replace(/\\(.)/g, '$1'),
            );
            const body = response.headers['content-type']?.includes('json') ? JSON.parse(text) : text;
            return { status: response.statusCode, body, text, warnings };
          })
          .then(resolve, reject);
      });
      request.end(text);
    });
  }

  /** A strict dry-run create in a collection or, with `PUT`, replace of an object. Adds `accepted`, `causes` and `message` to the reply of `call`. */
  async judge(apiPath, object, method = 'POST') {
    const send = () => this.call(method, `${apiPath}?dryRun=All&fieldValidation=Strict`, object);
    // A few requests make the handler panic, and the server then hangs up every time. A busy one does so by chance.
    const hangsUp = async (error) => error.code === 'ECONNRESET' && (await this.call('GET', '/livez')).status === 200;
    const unlessHungUp = (otherwise) => async (error) => ((await hangsUp(error)) ? otherwise() : Promise.reject(error));
    const reply = await send()
      .catch(unlessHungUp(send))
      .catch(unlessHungUp(() => ({ status: 500, body: { message: 'the server hung up' } })));
    const accepted = reply.status < 300;
    const isOverloaded = reply.status === 500 && /etcdserver:|context deadline exceeded/.test(reply.body.message);
    if (isOverloaded || (!accepted && ![400, 403, 413, 422, 500].includes(reply.status)))
      throw new Error(`no verdict: ${reply.status} ${reply.text}`);
    return {
      ...reply,
      accepted,
      causes: accepted ? [] : (reply.body.details?.causes ?? []),
      message: accepted ? '' : reply.body.message,
    };
  }

  /**
   * Creates CRDs and resolves to `{ name, collection }` for each, where `collection` is the path of its stored version.
   * The server stalls each create for 2 s while its CRD is under 5 s old, so this waits that out, once for all.
   */
  async installCrds(crds) {
    const installed = await Promise.all(crds.map((crd) => this.#create(crd)));
    // One at a time, since polling for all of them would keep the server from its work.
    for (const { name } of installed) await this.untilEstablished(name);
    await sleep(5200);
    return installed;
  }

  async installCrd(crd) {
    return (await this.installCrds([crd]))[0];
  }

  async #create(crd) {
    const { status, body } = await this.call('POST', CRDS, crd);
    if (status >= 300) throw new Error(`the server refused the CRD: ${body.message}`);
    const {
      metadata: { name },
      spec,
    } = body;
    const version = spec.versions.find((version) => version.storage).name;
    const scope = spec.scope === 'Namespaced' ? '/namespaces/default' : '';
    return { name, collection: `/apis/${spec.group}/${version}${scope}/${spec.names.plural}` };
  }

  async untilEstablished(name) {
    const conditions = async () => (await this.call('GET', `${CRDS}/${name}`)).body.status.conditions ?? [];
    await until(
      async () => (await conditions()).some((c) => c.type === 'Established' && c.status === 'True'),
      `${name} to be served`,
    );
  }

  async removeCrd(name) {
    await this.call('DELETE', `${CRDS}/${name}`);
    await until(async () => (await this.call('GET', `${CRDS}/${name}`)).status === 404, `${name} to be gone`);
  }

  /** Resolves to `{ status, stdout, stderr }`. */
  kubectl(args, input) {
    return execute(tool('kube', 'kubectl'), args, { input, env: this.env });
  }

  async stop() {
    this.#agent.destroy();
    const alive = this.#children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(alive.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    this.#cleanUp();
    process.off('exit', this.#cleanUp);
  }
}

/**
 * Starts a server at a `version` such as `1.25`. `flags` go to kube-apiserver: a list, or a function from the server's
 * temporary folder to a list. Call `stop()` when done.
 */
export async function startApiServer({ version = KUBERNETES, flags = [] } = {}) {
  const server = new ApiServer();
  try {
    await server.start(version, flags);
  } catch (error) {
    await server.stop();
    throw error;
  }
  return server;
}
