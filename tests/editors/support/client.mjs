// An LSP client for `crdcheck lsp`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { binary, temporaryFolder } from '../../support/cli.mjs';
import { until } from '../../support/wait.mjs';

export const CAPABILITIES = {
  window: { workDoneProgress: true, showDocument: { support: true } },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    applyEdit: true,
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'] },
  },
  textDocument: {
    completion: { completionItem: { snippetSupport: true, documentationFormat: ['markdown'] } },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true, versionSupport: true },
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

const WIDTHS = { 'utf-8': Buffer.byteLength, 'utf-16': (text) => text.length, 'utf-32': (text) => [...text].length };

export const frame = (message) => {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
};

export class Client {
  /** Every request and notification from the server. */
  heard = [];
  settings = {};
  /** How to answer further requests from the server, by method. */
  answers = {};
  #texts = new Map();
  #versions = new Map();
  #replies = new Map();
  #lastId = 0;
  #batch;

  /** Starts a server on `folder`, or a new one that holds `files`, and waits for its index. It ends with the test `t`. */
  static async start(
    t,
    files = {},
    {
      encoding = 'utf-16',
      capabilities = CAPABILITIES,
      roots = ['.'],
      settings,
      env,
      options,
      command,
      answers,
      folder,
    } = {},
  ) {
    const client = new Client(folder ?? temporaryFolder(files), encoding, env, command);
    t.after(() => client.process.kill());
    client.settings = settings ?? {};
    client.hasVersions = capabilities.textDocument?.publishDiagnostics?.versionSupport;
    client.answers = answers ?? {};
    client.server = await client.request('initialize', {
      capabilities: { general: { positionEncodings: [encoding] }, ...capabilities },
      workspaceFolders: roots.map((name) => ({ name, uri: client.uri(name) })),
      initializationOptions: options,
    });
    client.notify('initialized', {});
    if (roots.length > 0 && capabilities.window) await client.hear('$/progress', ({ value }) => value.kind === 'end');
    return client;
  }

  constructor(folder, encoding, env, [program, ...args] = [binary, 'lsp', '--stdio']) {
    Object.assign(this, { folder, encoding });
    env = { ...process.env, XDG_CACHE_HOME: temporaryFolder(), ...env };
    this.process = spawn(program, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.ended = once(this.process, 'close').then(([status]) => {
      for (const { reject } of this.#replies.values()) reject(new Error(`the server ended with ${status}`));
      return status;
    });
    this.process.stdin.on('error', () => {});
    let input = Buffer.alloc(0);
    this.process.stdout.on('data', (chunk) => {
      input = Buffer.concat([input, chunk]);
      for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString('latin1', 0, 64)));) {
        const end = header[0].length + Number(header[1]);
        if (input.length < end) return;
        this.#handle(JSON.parse(input.toString('utf8', header[0].length, end)));
        input = input.subarray(end);
      }
    });
  }

  #handle({ id, method, params, result, error }) {
    if (!method) {
      const reply = this.#replies.get(id);
      this.#replies.delete(id);
      if (!reply) this.heard.push({ method: 'stray', params: error });
      return error ? reply?.reject(Object.assign(new Error(error.message), error)) : reply?.resolve(result);
    }
    this.heard.push({ method, params });
    this.onHeard?.({ method, params });
    const answers = {
      'workspace/configuration': () => params.items.map(() => this.settings),
      'workspace/applyEdit': () => ({ applied: true }),
      ...this.answers,
    };
    if (id !== undefined) this.#send({ id, result: answers[method]?.(params) ?? null });
  }

  #send(message) {
    if (this.#batch) this.#batch.push(frame(message));
    else this.process.stdin.write(frame(message));
  }

  /** Sends all that `work` sends in one write, so that the server has it all before it acts. */
  atOnce(work) {
    this.#batch = [];
    const result = work();
    this.process.stdin.write(this.#batch.join(''));
    this.#batch = undefined;
    return result;
  }

  get lastId() {
    return this.#lastId;
  }

  notify(method, params) {
    this.#send({ method, params });
  }

  request(method, params) {
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    return new Promise((resolve, reject) => this.#replies.set(id, { resolve, reject }));
  }

  execute(command, ...args) {
    return this.request('workspace/executeCommand', { command: `crdcheck.server.${command}`, arguments: args });
  }

  all(method) {
    return this.heard.filter((message) => message.method === method).map(({ params }) => params);
  }

  hear(method, test = () => true) {
    return until(() => this.all(method).findLast(test), method);
  }

  path(name) {
    return path.join(this.folder, name);
  }

  uri(name) {
    return name.startsWith('untitled:') ? name : pathToFileURL(this.path(name)).href;
  }

  text(name) {
    return this.#texts.get(name) ?? fs.readFileSync(this.path(name), 'utf8');
  }

  open(name, text = this.text(name)) {
    this.#texts.set(name, text);
    this.#versions.set(name, (this.#versions.get(name) ?? 0) + 1);
    this.notify('textDocument/didOpen', {
      textDocument: { uri: this.uri(name), languageId: 'yaml', version: this.#versions.get(name), text },
    });
  }

  close(name) {
    this.#texts.delete(name);
    this.notify('textDocument/didClose', { textDocument: { uri: this.uri(name) } });
  }

  save(name) {
    fs.writeFileSync(this.path(name), this.text(name));
    this.notify('textDocument/didSave', { textDocument: { uri: this.uri(name) } });
  }

  /** The status at the start of a document, once no work is under way. */
  status(name) {
    const settled = async () => {
      const status = await this.request('crdcheck/status', this.place(name, '|'));
      return status.activity === null && status;
    };
    return until(settled, 'the status');
  }

  /** Replaces the first `old` with an incremental change. */
  replace(name, old, text) {
    const start = this.text(name).indexOf(old);
    assert.ok(start >= 0, `${name} lacks ${old}`);
    const range = { start: this.position(name, start), end: this.position(name, start + old.length) };
    this.apply(name, [{ range, newText: text }]);
  }

  apply(name, edits) {
    const contentChanges = edits.toReversed().map(({ range, newText }) => {
      const text = this.text(name);
      this.#texts.set(
        name,
        text.slice(0, this.offset(name, range.start)) + newText + text.slice(this.offset(name, range.end)),
      );
      return { range, text: newText };
    });
    this.#versions.set(name, this.#versions.get(name) + 1);
    this.notify('textDocument/didChange', {
      textDocument: { uri: this.uri(name), version: this.#versions.get(name) },
      contentChanges,
    });
  }

  position(name, offset) {
    const lines = this.text(name).slice(0, offset).split('\n');
    return { line: lines.length - 1, character: WIDTHS[this.encoding](lines.at(-1)) };
  }

  offset(name, { line, character }) {
    const lines = this.text(name).split('\n');
    let before = '';
    for (const c of lines[line]) if (WIDTHS[this.encoding](before) < character) before += c;
    assert.equal(WIDTHS[this.encoding](before), character, 'a position lies between characters');
    return lines.slice(0, line).reduce((sum, text) => sum + text.length + 1, before.length);
  }

  slice(name, { start, end }) {
    return this.text(name).slice(this.offset(name, start), this.offset(name, end));
  }

  /** The place of the `|` in `around`, which the file holds without it. */
  place(name, around) {
    const start = this.text(name).indexOf(around.replace('|', ''));
    assert.ok(start >= 0, `${name} lacks ${around}`);
    return { textDocument: { uri: this.uri(name) }, position: this.position(name, start + around.indexOf('|')) };
  }

  async ask(feature, name, around) {
    const answer = await this.request(`textDocument/${feature}`, this.place(name, around));
    return feature === 'completion' ? answer?.items : answer;
  }

  actions(name, around, context = {}) {
    const { textDocument, position } = this.place(name, around);
    return this.request('textDocument/codeAction', {
      textDocument,
      range: { start: position, end: position },
      context: { diagnostics: [], ...context },
    });
  }

  published(name) {
    return this.all('textDocument/publishDiagnostics').filter(
      ({ uri }) => decodeURIComponent(uri) === decodeURIComponent(this.uri(name)),
    );
  }

  /** Waits until the file's current text has diagnostics on exactly these pieces of it, and resolves to them. */
  async expect(name, marked) {
    const latest = () => {
      const last = this.published(name).at(-1);
      const isCurrent = !this.#texts.has(name) || !this.hasVersions || last?.version === this.#versions.get(name);
      return isCurrent ? last?.diagnostics : undefined;
    };
    const pieces = () => latest()?.map(({ range }) => this.slice(name, range));
    await until(() => JSON.stringify(pieces()) === JSON.stringify(marked), 'diagnostics', 30_000).catch(() => {});
    assert.deepEqual(pieces(), marked, `${name} has ${JSON.stringify(latest()?.map(({ message }) => message))}`);
    return latest();
  }

  /** Changes the disk and says so, as an editor's watcher would. `null` deletes a file or a folder. */
  write(name, text) {
    const type = text === null ? 3 : fs.existsSync(this.path(name)) ? 2 : 1;
    if (text === null) fs.rmSync(this.path(name), { recursive: true });
    else fs.writeFileSync(this.path(name), text);
    this.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: this.uri(name), type }] });
  }

  rename(from, to) {
    fs.renameSync(this.path(from), this.path(to));
    this.notify('workspace/didChangeWatchedFiles', {
      changes: [
        { uri: this.uri(from), type: 3 },
        { uri: this.uri(to), type: 1 },
      ],
    });
  }
}
