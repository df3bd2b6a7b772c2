// The commands that work on the open CRD or JSON Schema.
import { type TextDocument, ViewColumn, window, workspace } from 'vscode';
import { inform, telling } from '../messages';
import type { Platform } from '../platform';
import { type Generated, ServerCommand } from '../protocol';
import { activeEditor, type Server } from '../server';

function activeCrd(): TextDocument {
  const document = activeEditor()?.document;
  if (!document?.getText().includes('CustomResourceDefinition')) throw new Error('open a CRD first');
  return document;
}

export function crdCommands({ tools }: Platform, server: Server) {
  /** The server then keeps the marks current. */
  async function compare(chooseRevision: () => PromiseLike<string | undefined> | string) {
    const { uri } = activeCrd();
    if (!tools || uri.scheme !== 'file') throw new Error('git cannot be run for this file');
    // A repository's own config can make git run programs.
    if (!workspace.isTrusted) throw new Error('git runs only in a trusted workspace');
    const revision = (await chooseRevision())?.trim();
    if (!revision) return;
    const text = await tools.gitShow(uri.fsPath, revision);
    await server.execute(ServerCommand.compareWith, { uri: uri.toString(), text });
    inform(`crdcheck now marks what this CRD breaks of ${revision}, until it is closed.`);
  }

  /** The result opens unsaved, so that no file is overwritten. */
  async function generate({ uri }: TextDocument, format: string, language: string) {
    const files = await server.execute<Generated[]>(ServerCommand.generate, { uri: uri.toString(), format });
    const choices = files.map(({ name, text }) => ({ label: name, text }));
    const choice = choices.length > 1 ? await window.showQuickPick(choices, { title: 'Which version?' }) : choices[0];
    if (!choice) return;
    const document = await workspace.openTextDocument({ language, content: choice.text });
    await window.showTextDocument(document, ViewColumn.Beside);
  }

  return {
    compareWithHead: telling('compare', () => compare(() => 'HEAD')),
    compareWithRevision: telling('compare', () =>
      compare(() => window.showInputBox({ prompt: 'The branch, tag or commit that has the old CRD', value: 'main' })),
    ),
    stopComparing: telling('compare', async () => {
      const document = activeEditor()?.document;
      if (document) await server.execute(ServerCommand.compareWith, { uri: document.uri.toString() });
    }),
    generateTypeScript: telling('make types', async () => generate(activeCrd(), 'typescript', 'typescript')),
    generateJsonSchema: telling('make a JSON Schema', async () => generate(activeCrd(), 'json-schema', 'json')),
    generateReference: telling('make a reference', async () => generate(activeCrd(), 'markdown', 'markdown')),
    convert: telling('convert', async () => {
      const document = activeEditor()?.document;
      if (!document) throw new Error('open a JSON Schema first');
      await generate(document, 'crd', 'yaml');
    }),
    createExample: telling('make an example', async () => {
      const textDocument = { uri: activeCrd().uri.toString() };
      const { line = 0, character = 0 } = activeEditor()?.selection.active ?? {};
      await server.execute(ServerCommand.createExample, { textDocument, position: { line, character } });
    }),
  };
}
