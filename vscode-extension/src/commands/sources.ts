// The commands that choose what documents are checked against.
import { ConfigurationTarget, Uri, window, workspace } from 'vscode';
import { inform, telling } from '../messages';
import { AddSchema, ServerCommand, StatusRequest } from '../protocol';
import { activeEditor, type Outside, type Server } from '../server';

async function save(uri: Uri) {
  await (await workspace.openTextDocument(uri)).save();
}

async function chooseSchemaFile(server: Server) {
  const uri = activeEditor()?.document.uri;
  const folder = uri && workspace.getWorkspaceFolder(uri);
  if (!uri || !folder) throw new Error('open a manifest that is in a workspace folder first');
  const [schema] =
    (await window.showOpenDialog({
      title: 'A CRD or an OpenAPI document, to be named in .crdcheck.yaml',
      defaultUri: folder.uri,
      filters: { 'YAML or JSON': ['yaml', 'yml', 'json'] },
    })) ?? [];
  if (!schema) return;
  const client = await server.start();
  const answer = await client.sendRequest(AddSchema, {
    textDocument: { uri: uri.toString() },
    schema: schema.toString(),
  });
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(answer);
  if (!(await workspace.applyEdit(edit))) throw new Error('.crdcheck.yaml could not be changed');
  for (const [config] of edit.entries()) await save(config);
}

async function chooseVersion(server: Server) {
  const client = await server.start();
  const { kubernetesVersions } = client.initializeResult?.capabilities.experimental as { kubernetesVersions: string[] };
  const range = `${kubernetesVersions[0]}-${kubernetesVersions.at(-1)}`;
  const choices = [
    { label: 'Automatic', description: "the cluster's version, or else the default", value: undefined },
    ...kubernetesVersions.toReversed().map((value) => ({ label: value, value })),
    { label: range, description: 'must pass on every one', value: range },
  ];
  const editor = activeEditor();
  const choice = await window.showQuickPick(choices, { title: 'The Kubernetes version that judges' });
  if (!choice) return;
  const uri = editor?.document.uri;
  const target = uri && workspace.getWorkspaceFolder(uri) ? ConfigurationTarget.WorkspaceFolder : !workspace.name;
  await workspace.getConfiguration('crdcheck', uri).update('kubernetesVersion', choice.value, target);
  if (!editor || !choice.value) return;
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  const status = await client.sendRequest(StatusRequest, params);
  if (status?.isVersionInConfig && status.kubernetesVersion !== choice.value) {
    inform(`crdcheck keeps to ${status.kubernetesVersion} for this file, because its .crdcheck.yaml says so.`);
  }
}

export function sourceCommands(server: Server, { cluster, catalog, renderer }: Outside) {
  return {
    useCluster: telling('use a cluster', async () => {
      const context = await cluster.choose();
      if (context !== undefined) await server.execute(ServerCommand.useCluster, context);
    }),
    async refreshCluster() {
      if (cluster.consent.choice) await server.execute(ServerCommand.useCluster, cluster.consent.choice.context);
    },
    async stopUsingCluster() {
      await cluster.consent.remember(undefined);
      await server.execute(ServerCommand.stopUsingCluster);
    },
    useCatalog: telling('use the catalog', async () => {
      await catalog.consent.remember(true);
      await server.execute(ServerCommand.useCatalog, catalog.location);
    }),
    async stopUsingCatalog() {
      await catalog.consent.remember(undefined);
      await server.execute(ServerCommand.stopUsingCatalog);
    },
    render: telling('render', async () => {
      const obstacle = renderer.consent.obstacle();
      if (obstacle) throw new Error(obstacle);
      await renderer.consent.remember(true);
      await server.execute(ServerCommand.render);
    }),
    async stopRendering() {
      await renderer.consent.remember(undefined);
      await server.execute(ServerCommand.stopRendering);
    },
    chooseSchemaFile: telling('name that schema', () => chooseSchemaFile(server)),
    chooseVersion: telling('choose a version', () => chooseVersion(server)),
    save: (uri: string) => save(Uri.parse(uri)),
  };
}
