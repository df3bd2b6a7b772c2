// Compares the open CRD with its text in a git revision. The server then keeps the marks current.
import { window, workspace } from 'vscode';
import type { Platform } from './platform';
import { ServerCommand } from './protocol';
import { isServed } from './server';

type Execute = (command: string, ...args: unknown[]) => Promise<unknown>;

export function comparisonCommands({ git }: Platform, execute: Execute) {
  async function compare(chooseRevision: () => PromiseLike<string | undefined> | string) {
    const document = window.activeTextEditor?.document;
    if (!document || !isServed(document) || !document.getText().includes('CustomResourceDefinition')) {
      throw new Error('open a CRD first');
    }
    if (!git || document.uri.scheme !== 'file') throw new Error('git cannot be run for this file');
    // A repository's own config can make git run programs.
    if (!workspace.isTrusted) throw new Error('git runs only in a trusted workspace');
    const revision = (await chooseRevision())?.trim();
    if (!revision) return;
    const text = await git.show(document.uri.fsPath, revision);
    await execute(ServerCommand.compareWith, { uri: document.uri.toString(), text });
    void window.showInformationMessage(`crdcheck now marks what this CRD breaks of ${revision}, until it is closed.`);
  }

  const telling = (work: () => Promise<void>) => () =>
    work().catch((error: unknown) => {
      void window.showErrorMessage(
        `crdcheck cannot compare: ${error instanceof Error ? error.message : String(error)}`,
      );
    });

  return {
    compareWithHead: telling(() => compare(() => 'HEAD')),
    compareWithRevision: telling(() =>
      compare(() => window.showInputBox({ prompt: 'The branch, tag or commit that has the old CRD', value: 'main' })),
    ),
    stopComparing: telling(async () => {
      const document = window.activeTextEditor?.document;
      if (document && isServed(document)) await execute(ServerCommand.compareWith, { uri: document.uri.toString() });
    }),
  };
}
