// The worker's side: the three texts in a workspace, and every question that the page asks of them.
import {
  createWorkspace,
  CrashError,
  type Diagnostic,
  explain,
  type Governing,
  type Location,
  type OldestVersion,
  type RuleCost,
  type SchemaRoot,
  type TextEdit,
  type Workspace,
} from 'crdcheck';
import { type FileId, fileName, FILES, type Settings } from '../work.js';
import { withBreaks } from './breaks.js';

export interface Splice {
  from: number;
  to: number;
  text: string;
}

export interface FileReport {
  /** `stored` is the previous version; `other` is YAML that is neither a manifest nor a schema. */
  holds: 'nothing' | 'manifest' | 'openapi' | 'stored' | 'other';
  diagnostics: Diagnostic[];
  costs: RuleCost[];
  governing: Governing | null;
  /** Where the field of the first diagnostic is declared. */
  declaration?: Location | null;
  /** Why the text is of no use. */
  refusal?: string;
  /** The edits that make a CRD of a bare JSON Schema. */
  conversion?: TextEdit[] | undefined;
}

export interface Report {
  files: Record<FileId, FileReport>;
  /** As in the settings. */
  kubernetesVersion: string;
  milliseconds: number;
}

const DESCRIPTIONS_WAIT_MS = 2000;

export class Service {
  #workspace: Workspace | undefined;
  #loadFailure: unknown;
  #kubernetesVersion = '';
  #features: Settings['features'] = [];
  #descriptions: Promise<unknown> | undefined;
  readonly #texts: Record<FileId, string> = { schema: '', resource: '', previous: '' };
  readonly #read: Partial<Record<FileId, Pick<FileReport, 'holds' | 'refusal'>>> = {};

  async configure(settings: Settings) {
    this.#workspace?.dispose();
    this.#descriptions = undefined;
    this.#kubernetesVersion = settings.kubernetesVersion;
    this.#features = settings.features;
    this.#workspace = await createWorkspace(settings).catch((error: unknown) => void (this.#loadFailure = error));
    for (const file of FILES) this.#read[file] = undefined;
  }

  /** The splices are in order, and all count from the old text. */
  edit(file: FileId, splices: Splice[]) {
    const old = this.#texts[file];
    let text = '';
    let kept = 0;
    for (const splice of splices) {
      text += old.slice(kept, splice.from) + splice.text;
      kept = splice.to;
    }
    this.#texts[file] = text + old.slice(kept);
    this.#read[file] = undefined;
  }

  async report(): Promise<Report> {
    const start = performance.now();
    const workspace = this.#current();
    const report = (file: FileId): FileReport => {
      const read = { holds: 'nothing', ...this.#read[file] } as const;
      if (read.holds !== 'manifest' && read.holds !== 'other')
        return { ...read, diagnostics: [], costs: [], governing: null };
      const name = fileName(file);
      const diagnostics = workspace.check(name);
      const declaration =
        file === 'resource' && diagnostics[0] ? workspace.definition(name, diagnostics[0].range.start.offset) : null;
      return {
        ...read,
        diagnostics,
        declaration,
        conversion:
          read.holds === 'other' ? workspace.actions(name, 0).find(({ kind }) => kind === 'convert')?.edits : undefined,
        costs: workspace.ruleCosts(name),
        governing: workspace.governing(name),
      };
    };
    const files = { schema: report('schema'), resource: report('resource'), previous: report('previous') };
    await this.#addBreaks(files);
    return { files, kubernetesVersion: this.#kubernetesVersion, milliseconds: performance.now() - start };
  }

  async complete(file: FileId, offset: number) {
    if (this.#isInBuiltInKind(file, offset)) await this.#loadDescriptions();
    return this.#ask(file, (workspace, name) => workspace.complete(name, offset));
  }

  async hover(file: FileId, offset: number) {
    if (this.#isInBuiltInKind(file, offset)) await this.#loadDescriptions();
    return this.#ask(file, (workspace, name) => workspace.hover(name, offset));
  }

  async fields(file: FileId, root: SchemaRoot, path: string[]) {
    const list = () => this.#ask(file, (workspace, name) => workspace.schemaFields(name, root, path));
    // Only a built-in kind has no field that is declared in a text.
    if (path.length === 0 && list().every((field) => !field.location)) await this.#loadDescriptions();
    return list();
  }

  definition = (file: FileId, offset: number) =>
    this.#ask(file, (workspace, name) => workspace.definition(name, offset));
  actions = (file: FileId, from: number, to: number) =>
    this.#ask(file, (workspace, name) => workspace.actions(name, from, to));
  fix = (file: FileId, unsafeFixes: boolean) =>
    this.#ask(file, (workspace, name) => workspace.fix(name, { unsafeFixes }));
  outline = (file: FileId) => this.#ask(file, (workspace, name) => workspace.outline(name));
  roots = (file: FileId) => this.#ask(file, (workspace, name) => workspace.schemaRoots(name));
  example = (offset: number) => this.#ask('schema', (workspace, name) => workspace.exampleResource(name, offset));
  oldestVersions = (): OldestVersion[] => this.#ask('schema', (workspace, name) => workspace.oldestVersions(name));
  stored = () => this.#ask('resource', (workspace, name) => workspace.storedForms(name));
  explain = explain;

  async #addBreaks({ schema, previous }: Report['files']): Promise<void> {
    const isCrd = (file: FileId) => /\bkind"?: *["']?CustomResourceDefinition\b/.test(this.#texts[file]);
    const isReadable = previous.refusal === undefined && schema.diagnostics.every(({ code }) => code !== 'syntax');
    if (!isCrd('schema') || !isCrd('previous') || !isReadable) return;
    const settings = { features: this.#features, kubernetesVersion: this.#kubernetesVersion };
    try {
      const all = await withBreaks(schema.diagnostics, this.#texts, settings);
      schema.diagnostics = all.schema;
      previous.diagnostics = all.previous;
    } catch (error) {
      if (error instanceof CrashError) throw error;
      previous.refusal = (error as Error).message;
    }
  }

  #isInBuiltInKind(file: FileId, offset: number): boolean {
    return this.#ask(file, (workspace, name) => workspace.governing(name, offset))?.origin === 'built-in';
  }

  /** An answer is of use without the descriptions, so it does not wait for a slow network, nor fail with it. */
  async #loadDescriptions(): Promise<void> {
    this.#descriptions ??= Promise.race([
      this.#current()
        .loadDescriptions()
        .catch(() => (this.#descriptions = undefined)),
      new Promise((resolve) => setTimeout(resolve, DESCRIPTIONS_WAIT_MS)),
    ]);
    await this.#descriptions;
  }

  #ask<T>(file: FileId, question: (workspace: Workspace, name: string) => T): T {
    const workspace = this.#current();
    const name = fileName(file);
    if (file !== 'previous') return question(workspace, name);
    // It is a file only for the question, or an old CRD in it would compete with the new one.
    try {
      workspace.set(name, this.#texts.previous);
      return question(workspace, name);
    } finally {
      workspace.remove(name);
    }
  }

  /** Texts are read when they are needed, so a burst of edits costs one parse. */
  #current(): Workspace {
    const workspace = this.#workspace;
    if (!workspace) throw this.#loadFailure;
    for (const file of FILES) this.#read[file] ??= read(workspace, file, this.#texts[file]);
    return workspace;
  }
}

function read(workspace: Workspace, file: FileId, text: string): Pick<FileReport, 'holds' | 'refusal'> {
  const name = fileName(file);
  workspace.removeSchema(name);
  workspace.removePrevious(name);
  if (file !== 'previous') workspace.set(name, text);
  if (!/\S/.test(text)) return { holds: 'nothing' };
  if (file !== 'previous' && workspace.governing(name)) return { holds: 'manifest' };
  try {
    if (file === 'previous') workspace.setPrevious(name, text);
    else workspace.setSchema(name, text);
    return { holds: file === 'previous' ? 'stored' : 'openapi' };
  } catch (error) {
    if (error instanceof CrashError) throw error;
    return {
      holds: file === 'previous' ? 'stored' : 'other',
      refusal: (error as Error).message.slice(`${name}: `.length),
    };
  }
}
