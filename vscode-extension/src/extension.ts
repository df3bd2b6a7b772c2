import { commands, type ExtensionContext, workspace } from 'vscode';
import { Catalog } from './catalog';
import { Cluster } from './cluster';
import { crdCommands } from './commands/crd';
import { sourceCommands } from './commands/sources';
import { showMenu, showSchema } from './menu';
import type { Platform } from './platform';
import { DOCUMENT_SCHEME, DocumentText, ServerCommand } from './protocol';
import { Renderer } from './renderer';
import { Server } from './server';
import { StatusItem } from './status';

export function activateOn(platform: Platform, context: ExtensionContext) {
  const outside = {
    cluster: new Cluster(platform, context),
    catalog: new Catalog(context),
    renderer: new Renderer(platform, context),
  };
  const server = new Server(platform, context.extensionUri, outside);
  const status = new StatusItem(server, outside.cluster);

  const handlers = {
    async checkWorkspace() {
      await server.execute(ServerCommand.checkWorkspace);
      await commands.executeCommand('workbench.action.problems.focus');
    },
    ...sourceCommands(server, outside),
    ...crdCommands(platform, server),
    showMenu: async () => showMenu(await status.update(), outside),
    showSchema: async () => showSchema(await status.update(), outside),
    restart: () => server.restart(),
  };

  context.subscriptions.push(
    status,
    server,
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`crdcheck.${name}`, handler)),
    workspace.registerTextDocumentContentProvider(DOCUMENT_SCHEME, {
      provideTextDocumentContent: async (uri) =>
        (await server.start()).sendRequest(DocumentText, { uri: uri.toString() }),
    }),
    workspace.onDidOpenTextDocument((document) => server.startFor(document)),
    workspace.onDidChangeTextDocument(({ document }) => server.startFor(document)),
  );
  for (const document of workspace.textDocuments) server.startFor(document);
}
