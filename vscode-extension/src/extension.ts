import { commands, type ExtensionContext, workspace } from 'vscode';
import { ExecuteCommandRequest } from 'vscode-languageclient';
import { Cluster } from './cluster';
import { comparisonCommands } from './compare';
import type { Platform } from './platform';
import { DOCUMENT_SCHEME, DocumentText, ServerCommand } from './protocol';
import { Server } from './server';
import { Status } from './status';

export function activateOn(platform: Platform, context: ExtensionContext) {
  const cluster = new Cluster(platform, context);
  const server = new Server(platform, context.extensionUri, cluster);
  const status = new Status(server, cluster);

  const execute = async (command: string, ...args: unknown[]) =>
    (await server.start()).sendRequest(ExecuteCommandRequest.type, { command, arguments: args });

  const handlers = {
    async checkWorkspace() {
      await execute(ServerCommand.checkWorkspace);
      await commands.executeCommand('workbench.action.problems.focus');
    },
    async useCluster() {
      const choice = await cluster.choose();
      if (choice) await execute(ServerCommand.useCluster, choice.context);
    },
    async refreshCluster() {
      if (cluster.choice) await execute(ServerCommand.useCluster, cluster.choice.context);
    },
    async stopUsingCluster() {
      await cluster.remember(undefined);
      await execute(ServerCommand.stopUsingCluster);
    },
    ...comparisonCommands(platform, execute),
    showSchema: () => status.showSchema(),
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
