import {
  type CompletionItemProvider,
  CompletionList,
  type Disposable,
  EventEmitter,
  languages,
  LogLevel,
  type TextDocument,
  Uri,
  window,
  workspace,
} from 'vscode';
import { CompletionRequest, ExecuteCommandRequest, RevealOutputChannelOn } from 'vscode-languageclient';
import type { Catalog } from './catalog';
import { Client } from './client';
import type { Cluster } from './cluster';
import { fileType, forEachUri, listFolder, readBytes } from './files';
import type { Platform } from './platform';
import {
  CLIENT_COMMANDS,
  Descriptions,
  Download,
  Fetch,
  FileTypes,
  ListFolders,
  ReadBytes,
  Render,
  SchemasChanged,
} from './protocol';
import type { Renderer } from './renderer';

/** What reaches beyond the workspace's files, each only with the user's consent. */
export interface Outside {
  cluster: Cluster;
  catalog: Catalog;
  renderer: Renderer;
}

/** A crash this soon after the last one would probably repeat, so the next start waits for an edit. */
const CRASH_LOOP_MS = 10_000;

/** Other schemes, such as `git:`, show old copies, whose CRDs must not govern anything. */
function documentSelector() {
  const folders = workspace.workspaceFolders ?? [];
  const schemes = new Set(['file', 'untitled', 'vscode-remote', ...folders.map((folder) => folder.uri.scheme)]);
  return [...schemes].flatMap((scheme) => ['yaml', 'json'].map((language) => ({ scheme, language })));
}

const isServed = (document: TextDocument) => languages.match(documentSelector(), document) > 0;

/** The active editor, if the server gets its document. */
export function activeEditor() {
  const editor = window.activeTextEditor;
  return editor && isServed(editor.document) ? editor : undefined;
}

/** Most YAML and JSON has nothing to do with Kubernetes, and is no reason to index a workspace. */
function mayBecomeManifest(document: TextDocument): boolean {
  const text = document.getText();
  const hasNoKeyYet = document.languageId === 'yaml' && !/^[^#\n]*:/m.test(text);
  return hasNoKeyYet || document.uri.path.endsWith('/.crdcheck.yaml') || /apiV|\bkind\b/.test(text);
}

/** Starts the server when a document needs it, and again after a crash. */
export class Server implements Disposable {
  private client?: Client;
  private starting?: Promise<Client>;
  private hasStarted = false;
  private stopping = Promise.resolve();
  private lastCrash?: number;
  private readonly log = window.createOutputChannel('crdcheck', { log: true });
  private readonly verdicts = new EventEmitter<void>();
  private readonly standIn = languages.registerCompletionItemProvider(documentSelector(), {
    provideCompletionItems: (...args) => this.completeOnceStarted(...args),
  });
  readonly onDidCheck = this.verdicts.event;

  constructor(
    private readonly platform: Platform,
    private readonly extensionUri: Uri,
    private readonly outside: Outside,
  ) {}

  get running(): Client | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  startFor(document: TextDocument) {
    if (!this.starting && isServed(document) && mayBecomeManifest(document)) {
      this.start().catch((error: unknown) => this.log.error(String(error)));
    }
  }

  start(): Promise<Client> {
    return (this.starting ??= this.stopping.then(() => this.launch()));
  }

  async restart() {
    this.stop();
    await this.start();
  }

  async execute<Result>(command: string, ...args: unknown[]): Promise<Result> {
    return (await (await this.start()).sendRequest(ExecuteCommandRequest.type, { command, arguments: args })) as Result;
  }

  /** Suggestions that are asked for while the server starts wait for it. */
  private async completeOnceStarted(...args: Parameters<CompletionItemProvider['provideCompletionItems']>) {
    const [document] = args;
    if (!this.starting || this.hasStarted) return undefined;
    const { version } = document;
    const provider = (await this.starting).getFeature(CompletionRequest.method).getProvider(document);
    return document.version === version ? provider?.provideCompletionItems(...args) : new CompletionList([], true);
  }

  private async launch() {
    const { cluster, catalog, renderer } = this.outside;
    const client = new Client(
      this.platform,
      Uri.joinPath(this.extensionUri, 'server'),
      (reason) => this.crashed(reason),
      {
        documentSelector: documentSelector(),
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: {
          cluster: cluster.consent.choice,
          catalogs: catalog.consent.choice && [catalog.location],
          render: renderer.consent.choice,
          commands: CLIENT_COMMANDS,
          descriptions: true,
          fileSystem: true,
          verbose: [LogLevel.Trace, LogLevel.Debug].includes(this.log.logLevel),
        },
        markdown: { isTrusted: false, supportHtml: false },
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.verdicts.fire();
          },
        },
      },
    );
    client.onRequest(FileTypes, ({ uris }) => forEachUri(uris, fileType));
    client.onRequest(ListFolders, ({ uris }) => forEachUri(uris, listFolder));
    client.onRequest(ReadBytes, ({ uris }) => forEachUri(uris, readBytes));
    client.onRequest(Descriptions, () => client.readDescriptions());
    client.onRequest(Fetch, (params) => cluster.fetch(params));
    client.onRequest(Download, ({ urls }) => catalog.downloadAll(urls));
    client.onRequest(Render, (params) => renderer.render(params));
    client.onNotification(SchemasChanged, () => this.verdicts.fire());
    this.client = client;
    await client.start();
    this.hasStarted = this.client === client;
    return client;
  }

  private stop() {
    const client = this.client;
    this.client = this.starting = undefined;
    this.hasStarted = false;
    if (client) this.stopping = client.end();
    this.verdicts.fire();
  }

  private crashed(reason: string) {
    this.log.error(`The checker crashed: ${reason}`);
    const previous = this.lastCrash;
    this.lastCrash = Date.now();
    if (previous === undefined) {
      void window.showErrorMessage(
        'crdcheck crashed and has restarted. This is a bug; its Output channel has the details.',
      );
    }
    this.stop();
    if (previous === undefined || this.lastCrash - previous > CRASH_LOOP_MS) {
      for (const document of workspace.textDocuments) this.startFor(document);
    }
  }

  dispose() {
    this.standIn.dispose();
    this.stop();
    void this.stopping.then(() => this.log.dispose());
  }
}
