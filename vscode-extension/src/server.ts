import { type Disposable, EventEmitter, languages, LogLevel, type TextDocument, Uri, window, workspace } from 'vscode';
import { RevealOutputChannelOn } from 'vscode-languageclient';
import { Client } from './client';
import type { Cluster } from './cluster';
import { fileType, forEachUri, listFolder, readBytes } from './files';
import type { Platform } from './platform';
import { Descriptions, Fetch, FileTypes, ListFolders, ReadBytes, SchemasChanged } from './protocol';

/** A crash this soon after the last one would probably repeat, so the next start waits for an edit. */
const CRASH_LOOP_MS = 10_000;

/** Other schemes, such as `git:`, show old copies, whose CRDs must not govern anything. */
function documentSelector() {
  const folders = workspace.workspaceFolders ?? [];
  const schemes = new Set(['file', 'untitled', 'vscode-remote', ...folders.map((folder) => folder.uri.scheme)]);
  return [...schemes].flatMap((scheme) => ['yaml', 'json'].map((language) => ({ scheme, language })));
}

export const isServed = (document: TextDocument) => languages.match(documentSelector(), document) > 0;

/** Starts the server when a document needs it, and again after a crash. */
export class Server implements Disposable {
  private client?: Client;
  private starting?: Promise<Client>;
  private stopping = Promise.resolve();
  private lastCrash?: number;
  private readonly log = window.createOutputChannel('crdcheck', { log: true });
  private readonly verdicts = new EventEmitter<void>();
  readonly onDidCheck = this.verdicts.event;

  constructor(
    private readonly platform: Platform,
    private readonly extensionUri: Uri,
    private readonly cluster: Cluster,
  ) {}

  get running(): Client | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  /** Most YAML and JSON has nothing to do with Kubernetes, and is no reason to index a workspace. */
  startFor(document: TextDocument) {
    if (this.starting || !isServed(document)) return;
    if (document.uri.path.endsWith('/.crdcheck.yaml') || /apiV|\bkind\b/.test(document.getText())) {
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

  private async launch() {
    const client = new Client(
      this.platform,
      Uri.joinPath(this.extensionUri, 'server'),
      (reason) => this.crashed(reason),
      {
        documentSelector: documentSelector(),
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: {
          cluster: this.cluster.choice,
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
    client.onRequest(Fetch, (params) => this.cluster.fetch(params));
    client.onNotification(SchemasChanged, () => this.verdicts.fire());
    this.client = client;
    await client.start();
    return client;
  }

  private stop() {
    const client = this.client;
    this.client = this.starting = undefined;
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
    this.stop();
    void this.stopping.then(() => this.log.dispose());
  }
}
