import { type ExtensionContext, Uri, window, workspace } from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient';
import { readCached, writeCached } from './cache';
import { Consent } from './consent';
import { reasonOf } from './messages';
import type { Platform } from './platform';
import type { FetchParams } from './protocol';

/** kubectl may wait for the user to log in, in a browser. */
const KUBECTL_SECONDS = 120;

/** The setting's scope is `machine`, so VS Code ignores a workspace's value. */
export const kubectlPath = () => workspace.getConfiguration('crdcheck').get<string>('kubectlPath') || 'kubectl';

/** The one place where kubectl talks to a cluster. */
export class Cluster {
  readonly consent: Consent<{ context: string }>;

  constructor(
    private readonly platform: Platform,
    private readonly extension: ExtensionContext,
  ) {
    this.consent = new Consent(extension, 'cluster.v1', 'crdcheck.usesCluster', () => {
      if (!platform.run)
        return 'kubectl cannot run in a browser; save the schemas with `crdcheck pull` and name them in crdcheck.schemas';
      return workspace.isTrusted ? undefined : 'kubectl runs only in a trusted workspace';
    });
  }

  /** Asks which context to use. */
  async choose(): Promise<string | undefined> {
    const contexts = (await this.kubectl(['config', 'get-contexts', '--output=name'])).split(/\r?\n/).filter(Boolean);
    if (contexts.length === 0) throw new Error('kubectl has no contexts');
    const title = 'Fetch schemas from a cluster (crdcheck only reads)';
    const context = await window.showQuickPick(contexts, { title, placeHolder: 'kubectl context' });
    if (context !== undefined) await this.consent.remember({ context });
    return context;
  }

  async fetch({ arguments: args, cacheKey, useCache }: FetchParams): Promise<string | ResponseError<void>> {
    if (!this.consent.choice) return new ResponseError(LSPErrorCodes.RequestFailed, 'no cluster context is chosen');
    const stored =
      cacheKey === undefined ? undefined : Uri.joinPath(this.extension.globalStorageUri, 'openapi-1', cacheKey);
    const cached = stored && useCache ? await readCached(stored) : undefined;
    if (cached) return cached.text;
    try {
      const text = await this.kubectl(args);
      if (stored) await writeCached(stored, text);
      return text;
    } catch (error) {
      return new ResponseError(LSPErrorCodes.RequestFailed, reasonOf(error));
    }
  }

  private async kubectl(args: string[]) {
    const obstacle = this.consent.obstacle();
    if (obstacle || !this.platform.run) throw new Error(obstacle);
    const output = await this.platform.run(kubectlPath(), args, KUBECTL_SECONDS);
    if (output === undefined) throw new Error(`${kubectlPath()} was not found; set crdcheck.kubectlPath`);
    return output;
  }
}
