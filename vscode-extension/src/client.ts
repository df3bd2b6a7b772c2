import { Uri, workspace } from 'vscode';
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  BaseLanguageClient,
  type DataCallback,
  Emitter,
  type LanguageClientOptions,
  type Message,
  type MessageTransports,
} from 'vscode-languageclient';
import type { Platform, ServerWorker } from './platform';

class Reader extends AbstractMessageReader {
  readonly messages = new Emitter<Message>();

  listen(callback: DataCallback) {
    return this.messages.event(callback);
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly worker: ServerWorker) {
    super();
  }

  async write(message: Message) {
    this.worker.post(JSON.stringify(message));
  }

  end() {}
}

/** One run of the server, in a worker of its own. */
export class Client extends BaseLanguageClient {
  private worker?: ServerWorker;
  private readonly reader = new Reader();
  private ended = false;

  constructor(
    private readonly platform: Platform,
    private readonly folder: Uri,
    private readonly onCrash: (reason: string) => void,
    options: LanguageClientOptions,
  ) {
    super('crdcheck', 'crdcheck', options);
  }

  protected async createMessageTransports(): Promise<MessageTransports> {
    const wasm = new Uint8Array(await workspace.fs.readFile(Uri.joinPath(this.folder, 'crdcheck.wasm')));
    const worker = await this.platform.startWorker(this.folder, wasm, (message) => {
      if (typeof message === 'string') this.reader.messages.fire(JSON.parse(message));
      else if (!this.ended) this.onCrash(message.crashed);
    });
    this.worker = worker;
    return { reader: this.reader, writer: new Writer(worker) };
  }

  async readDescriptions(): Promise<string> {
    return new TextDecoder().decode(await workspace.fs.readFile(Uri.joinPath(this.folder, 'descriptions.json')));
  }

  /** Requests that an ended server never answers are no news to the user. */
  override error(message: string, data?: unknown, showNotification?: boolean | 'force') {
    super.error(message, data, this.ended ? false : showNotification);
  }

  /** The server holds nothing that needs saving, and may be dead, so this does not wait for it. */
  async end() {
    this.ended = true;
    this.worker?.terminate();
    await this.dispose(0).catch(() => {});
  }
}
