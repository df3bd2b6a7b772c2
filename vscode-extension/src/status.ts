import { Disposable, StatusBarAlignment, ThemeColor, Uri, window } from 'vscode';
import type { Cluster } from './cluster';
import { type Governing, type Status, StatusRequest } from './protocol';
import { activeEditor, type Server } from './server';

const SETTLE_MS = 150;

const ACTIVITIES = {
  loading: { label: 'loading', sentence: 'Schemas and other files are being read, so more problems may follow' },
  fetching: { label: 'asking the cluster', sentence: 'Waiting for kubectl, which may want you to log in' },
  rendering: { label: 'rendering', sentence: 'Waiting for Kustomize or Helm' },
};

/** `$(name)` would become an icon. */
export const plain = (text: string) => text.replaceAll('$(', '\\$(');

/** All that a status says, with what went wrong first. */
export function sentences({ clusterFailure, renderFailures, activity, schema, lines }: Status): string[] {
  const all = [clusterFailure, ...renderFailures, activity && ACTIVITIES[activity].sentence, ...lines];
  const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
  return [...all.flatMap((text) => (text ? capital(text) : [])), ...(schema ? [schema.summary] : [])];
}

/** The status bar item: what was checked in the active document, against which schema and version, and what was not. */
export class StatusItem implements Disposable {
  private readonly item = window.createStatusBarItem('schema', StatusBarAlignment.Right, 100);
  private readonly listeners: Disposable;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly server: Server,
    private readonly cluster: Cluster,
  ) {
    this.item.name = 'crdcheck';
    this.item.command = 'crdcheck.showMenu';
    const events = [window.onDidChangeActiveTextEditor, window.onDidChangeTextEditorSelection, server.onDidCheck];
    this.listeners = Disposable.from(...events.map((event) => event(() => this.schedule())));
  }

  async update(): Promise<Status | null> {
    const [editor, client] = [activeEditor(), this.server.running];
    const params =
      editor && client?.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const status = params && client ? await client.sendRequest(StatusRequest, params).catch(() => null) : null;
    if (editor === activeEditor()) this.show(status, /\bapiVersion\b/.test(editor?.document.getText() ?? ''));
    return status;
  }

  private schedule() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.update(), SETTLE_MS);
  }

  /** YAML that has nothing to do with Kubernetes gets no item. */
  private show(status: Status | null, looksLikeManifest: boolean) {
    if (!status || !(looksLikeManifest || status.checked + status.unchecked > 0 || status.isRendered)) {
      return this.item.hide();
    }
    const failures = [status.clusterFailure && 'cluster failed', status.renderFailures.length && 'rendering failed'];
    const hasFailed = failures.some(Boolean);
    const parts = [...this.verdict(status), ...failures, status.activity && ACTIVITIES[status.activity].label];
    this.item.text = `$(${hasFailed ? 'error' : icon(status)}) ${plain(parts.filter(Boolean).join(' · '))}`;
    this.item.backgroundColor = hasFailed ? new ThemeColor('statusBarItem.errorBackground') : undefined;
    this.item.tooltip = sentences(status).join('\n');
    this.item.show();
  }

  private verdict({ schema, checked, unchecked, isExcluded, isRendered, kubernetesVersion, activity }: Status) {
    if (isExcluded) return ['Not checked: excluded'];
    if (isRendered) return ['Checked as rendered', kubernetesVersion];
    const governing = schema && `${schema.kind}: ${this.source(schema)}`;
    if (activity && checked === 0) return [schema?.kind ?? 'crdcheck'];
    if (checked === 0) return [schema?.origin === 'none' && governing, 'Not checked'];
    const count = unchecked > 0 && !activity && `${unchecked} of ${checked + unchecked} not checked`;
    return [governing ?? `${checked} checked`, kubernetesVersion, count];
  }

  private source({ origin, location }: Governing) {
    if (origin === 'cluster') return `cluster ${this.cluster.consent.choice?.context ?? ''}`;
    if (location) return Uri.parse(location.uri).path.split('/').at(-1);
    // A schema file that cannot be opened was downloaded.
    if (origin === 'openapi') return 'catalog';
    return origin === 'none' ? 'no schema' : origin;
  }

  dispose() {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.item.dispose();
  }
}

function icon({ activity, checked, unchecked, isRendered }: Status): string {
  if (activity) return 'loading~spin';
  if (unchecked > 0) return 'warning';
  return checked > 0 || isRendered ? 'symbol-structure' : 'circle-slash';
}
