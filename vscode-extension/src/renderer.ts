import { type ExtensionContext, Uri, workspace } from 'vscode';
import { LSPErrorCodes, ResponseError } from 'vscode-languageclient';
import { kubectlPath } from './cluster';
import { Consent } from './consent';
import { reasonOf } from './messages';
import type { Platform } from './platform';
import type { Rendered, RenderParams } from './protocol';

/** The one place where Kustomize and Helm run. */
export class Renderer {
  readonly consent: Consent<true>;

  constructor(
    private readonly platform: Platform,
    extension: ExtensionContext,
  ) {
    this.consent = new Consent(extension, 'render.v1', 'crdcheck.renders', () => {
      if (!platform.tools) return 'Kustomize and Helm cannot run in a browser';
      return workspace.isTrusted ? undefined : 'Kustomize and Helm run only in a trusted workspace';
    });
  }

  async render({ tool, folder, flags }: RenderParams): Promise<Rendered | ResponseError<void>> {
    try {
      const [{ tools }, uri] = [this.platform, Uri.parse(folder)];
      if (!this.consent.choice || !tools) throw new Error('rendering is turned off');
      if (uri.scheme !== 'file') throw new Error('it is not on a disk');
      if (tool === 'helm') return { output: await tools.helm(uri.fsPath, flags) };
      const { output, wrapper } = await tools.kustomize(uri.fsPath, flags, kubectlPath());
      return { output, wrapper: Uri.file(wrapper).toString() };
    } catch (error) {
      return new ResponseError(LSPErrorCodes.RequestFailed, reasonOf(error));
    }
  }
}
