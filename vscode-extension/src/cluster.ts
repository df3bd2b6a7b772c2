import { commands, type ExtensionContext, Uri, window, workspace } from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient';
import type { Platform } from './platform';
import type { FetchParams } from './protocol';

const CHOICE_KEY = 'cluster.v1';

interface Choice {
  context: string;
}

const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The user's opt-in, and the one place where kubectl runs. The opt-in is not a setting, so no repository can make it. */
export class Cluster {
  constructor(
    private readonly platform: Platform,
    private readonly extension: ExtensionContext,
  ) {
    this.announce();
  }

  get choice(): Choice | undefined {
    return this.obstacle ? undefined : this.extension.workspaceState.get<Choice>(CHOICE_KEY);
  }

  private get obstacle(): string | undefined {
    if (!this.platform.kubectl)
      return 'kubectl cannot run in a browser; save the schemas with `crdcheck pull` and name them in crdcheck.schemas';
    return workspace.isTrusted ? undefined : 'kubectl runs only in a trusted workspace';
  }

  /** Asks which context to use. */
  async choose(): Promise<Choice | undefined> {
    try {
      const contexts = (await this.kubectl(['config', 'get-contexts', '--output=name'])).split(/\r?\n/).filter(Boolean);
      if (contexts.length === 0) throw new Error('kubectl has no contexts');
      const title = 'Fetch schemas from a cluster (crdcheck only reads)';
      const context = await window.showQuickPick(contexts, { title, placeHolder: 'kubectl context' });
      if (context === undefined) return undefined;
      await this.remember({ context });
      return { context };
    } catch (error) {
      void window.showErrorMessage(`crdcheck cannot use a cluster: ${reasonOf(error).replaceAll('](', '] (')}`);
      return undefined;
    }
  }

  async remember(choice: Choice | undefined) {
    await this.extension.workspaceState.update(CHOICE_KEY, choice);
    this.announce();
  }

  async fetch({ arguments: args, cacheKey, useCache }: FetchParams): Promise<string | ResponseError<void>> {
    if (!this.choice) return new ResponseError(LSPErrorCodes.RequestFailed, 'no cluster context is chosen');
    const stored =
      cacheKey === undefined ? undefined : Uri.joinPath(this.extension.globalStorageUri, 'openapi-1', cacheKey);
    const cached = stored && useCache ? await readCached(stored) : null;
    if (cached !== null) return cached;
    try {
      const text = await this.kubectl(args);
      // The cache only saves time, so a full disk is no failure.
      if (stored) await workspace.fs.writeFile(stored, new TextEncoder().encode(text)).then(undefined, () => {});
      return text;
    } catch (error) {
      return new ResponseError(LSPErrorCodes.RequestFailed, reasonOf(error));
    }
  }

  private async kubectl(args: string[]) {
    if (this.obstacle || !this.platform.kubectl) throw new Error(this.obstacle);
    // The setting's scope is `machine`, so VS Code ignores a workspace's value.
    return this.platform.kubectl(workspace.getConfiguration('crdcheck').get<string>('kubectlPath') || 'kubectl', args);
  }

  private announce() {
    void commands.executeCommand('setContext', 'crdcheck.usesCluster', this.choice !== undefined);
  }
}

/** The cache only saves time, so a file that cannot be read is as good as none. */
function readCached(file: Uri): Thenable<string | null> {
  return workspace.fs.readFile(file).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => null,
  );
}
