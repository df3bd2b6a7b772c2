// What a click on the status item offers.
import { commands, type QuickPickItem, QuickPickItemKind, Range, Uri, window } from 'vscode';
import type { Status } from './protocol';
import type { Outside } from './server';
import { plain, sentences } from './status';

interface Choice extends QuickPickItem {
  command?: string;
}

/** Opens the schema or, where there is no file to open, says where it came from. */
export async function showSchema(status: Status | null, outside: Outside) {
  const location = status?.schema?.location;
  if (!location) return showMenu(status, outside);
  const { line, character } = location.range.start;
  await window.showTextDocument(Uri.parse(location.uri), { selection: new Range(line, character, line, character) });
}

export async function showMenu(status: Status | null, { cluster, catalog, renderer }: Outside) {
  const offered = (isOffered: unknown, label: string, command: string) => (isOffered ? [{ label, command }] : []);
  const facts = status ? sentences(status) : ['There is no Kubernetes object here'];
  const choices: Choice[] = [
    ...offered(status?.schema?.location, 'Open the Schema', 'showSchema'),
    ...offered(cluster.consent.choice, "Refresh the Cluster's Schemas", 'refreshCluster'),
    ...offered(cluster.consent.choice, 'Stop Using the Cluster', 'stopUsingCluster'),
    ...offered(!cluster.consent.obstacle(), 'Use a Cluster Context…', 'useCluster'),
    ...offered(!catalog.consent.choice, 'Use the Public Catalog', 'useCatalog'),
    ...offered(catalog.consent.choice, 'Stop Using the Catalog', 'stopUsingCatalog'),
    { label: 'Use a Schema File…', command: 'chooseSchemaFile' },
    { label: 'Choose the Kubernetes Version…', description: status?.kubernetesVersion, command: 'chooseVersion' },
    ...offered(!renderer.consent.choice && !renderer.consent.obstacle(), 'Render with Kustomize and Helm', 'render'),
    ...offered(renderer.consent.choice, 'Stop Rendering', 'stopRendering'),
    { label: 'Check the Whole Workspace', command: 'checkWorkspace' },
    { label: 'This file', kind: QuickPickItemKind.Separator },
    ...facts.map((fact) => ({ label: `$(info) ${plain(fact)}` })),
  ];
  const choice = await window.showQuickPick(choices, { title: 'crdcheck' });
  if (choice?.command) await commands.executeCommand(`crdcheck.${choice.command}`);
}
