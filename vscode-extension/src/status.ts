import { commands, Disposable, Range, StatusBarAlignment, Uri, window } from 'vscode';
import type { Cluster } from './cluster';
import { type Governing, GoverningSchema } from './protocol';
import { isServed, type Server } from './server';

const SETTLE_MS = 150;

/** `$(name)` would become an icon. */
const plain = (text: string) => text.replaceAll('$(', '\\$(');

/** The status bar item: which schema governs the object at the cursor, and where it came from. */
export class Status implements Disposable {
  private readonly item = window.createStatusBarItem('schema', StatusBarAlignment.Right, 100);
  private readonly listeners: Disposable;
  private timer?: ReturnType<typeof setTimeout>;
  private governing: Governing | null = null;

  constructor(
    private readonly server: Server,
    private readonly cluster: Cluster,
  ) {
    this.item.name = 'crdcheck Schema';
    this.item.command = 'crdcheck.showSchema';
    const events = [window.onDidChangeActiveTextEditor, window.onDidChangeTextEditorSelection, server.onDidCheck];
    this.listeners = Disposable.from(...events.map((event) => event(() => this.schedule())));
  }

  /** Opens the schema or, where there is no file to open, says where it came from. */
  async showSchema() {
    await this.update();
    const governing = this.governing;
    if (governing?.location) {
      const {
        uri,
        range: { start },
      } = governing.location;
      await window.showTextDocument(Uri.parse(uri), {
        selection: new Range(start.line, start.character, start.line, start.character),
      });
      return;
    }
    const choices = [
      { label: 'Use a Cluster Context…', command: ['crdcheck.useCluster'] as const },
      ...(this.cluster.choice
        ? [{ label: "Refresh the Cluster's Schemas", command: ['crdcheck.refreshCluster'] as const }]
        : []),
      { label: 'Name Schema Files…', command: ['workbench.action.openSettings', 'crdcheck.schemas'] as const },
    ];
    const choice = await window.showQuickPick(choices, {
      title: governing?.summary ?? 'There is no Kubernetes object at the cursor',
    });
    if (choice) await commands.executeCommand(choice.command[0], ...choice.command.slice(1));
  }

  private schedule() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLE_MS);
  }

  private async update() {
    const editor = window.activeTextEditor;
    const client = this.server.running;
    let governing: Governing | null = null;
    if (editor && client && isServed(editor.document)) {
      const params = client.code2ProtocolConverter.asTextDocumentPositionParams(
        editor.document,
        editor.selection.active,
      );
      const answer = await client.sendRequest(GoverningSchema, params).catch(() => undefined);
      // An edit overtook the question, and will ask again.
      if (answer === undefined || editor !== window.activeTextEditor) return;
      governing = answer;
    }
    this.governing = governing;
    if (!governing) return this.item.hide();
    this.item.text = `$(${governing.origin === 'none' ? 'warning' : 'symbol-structure'}) ${plain(`${governing.kind}: ${this.source(governing)}`)}`;
    this.item.tooltip = governing.summary;
    this.item.show();
  }

  private source({ origin, location }: Governing) {
    if (origin === 'cluster') return `cluster ${this.cluster.choice?.context ?? ''}`;
    if (location) return Uri.parse(location.uri).path.split('/').at(-1);
    return origin === 'none' ? 'no schema' : origin;
  }

  dispose() {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.item.dispose();
  }
}
