// The worker's side: the three texts in a workspace, and every question that the page asks of them.
import {
  createWorkspace,
  CrashError,
  type Diagnostic,
  explain,
  type Fix,
  initExtras,
  type OldestVersion,
  type SchemaRoot,
  type Workspace,
} from 'crdcheck';
import { type FileId, fileName, FILES, type Settings } from '../work.js';
import { withBreaks } from './breaks.js';
import { type CatalogFile, CatalogFiles } from './catalog-files.js';
import { type Comparison, CRD_KIND, type FileReport, holdsCrd, type Report } from './report.js';
import { generateTypes, type TypesFormat } from './types.js';

export interface Splice {
  from: number;
  to: number;
  text: string;
}

const DESCRIPTIONS_WAIT_MS = 2000;

export class Service {
  #workspace: Workspace | undefined;
  #loadFailure: unknown;
  #kubernetesVersion = '';
  #features: Settings['features'] = [];
  #descriptions: Promise<unknown> | undefined;
  #catalog: CatalogFiles | undefined;
  /** Nothing until the page asks for the second wasm. */
  #extras: { failure?: string } | undefined;
  readonly #texts: Record<FileId, string> = { schema: '', resource: '', previous: '' };
  /** Those of the last report, without the breaks. */
  readonly #diagnostics: Partial<Record<FileId, Diagnostic[]>> = {};
  readonly #read: Partial<Record<FileId, Pick<FileReport, 'holds' | 'refusal'>>> = {};

  async configure(settings: Settings, usesCatalog: boolean) {
    this.#workspace?.dispose();
    this.#descriptions = undefined;
    this.#kubernetesVersion = settings.kubernetesVersion;
    this.#features = settings.features;
    this.#catalog = usesCatalog ? (this.#catalog ?? new CatalogFiles()) : undefined;
    const options = { ...settings, catalog: this.#catalog?.get };
    this.#workspace = await createWorkspace(options).catch((error: unknown) => void (this.#loadFailure = error));
    for (const file of FILES) this.#read[file] = undefined;
  }

  set(file: FileId, text: string) {
    this.#texts[file] = text;
    this.#read[file] = undefined;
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
    this.set(file, text + old.slice(kept));
  }

  async report(): Promise<Report> {
    const start = performance.now();
    const workspace = this.#current();
    const catalog = await this.#catalog?.handTo(workspace);
    const [schema, resource, previous] = [this.#check('schema'), this.#check('resource'), this.#check('previous')];
    const files = { schema, resource, previous };
    return {
      files,
      catalog,
      stored: workspace.previousObjects(),
      comparison: await this.#addBreaks(files),
      kubernetesVersion: this.#kubernetesVersion,
      milliseconds: performance.now() - start,
    };
  }

  /** Loads the wasm that comparing and generating need. Resolves to why it could not. */
  async loadExtras(): Promise<{ failure?: string }> {
    return (this.#extras = await initExtras().then(
      () => ({}),
      (error: Error) => ({ failure: error.message }),
    ));
  }

  addCatalogFiles = (files: CatalogFile[]) => this.#catalog?.add(files);

  /** The next report asks again for whatever could not be downloaded. */
  forgetFailures() {
    this.#catalog?.clear();
    this.#extras = undefined;
  }

  async complete(file: FileId, offset: number) {
    if (this.#isInBuiltInKind(file, offset)) await this.#loadDescriptions();
    const found = this.#ask(file, (workspace, name) => workspace.complete(name, offset));
    if (!found || file !== 'schema') return found;
    // Of all the skeletons, the CRD editor is for this one.
    const crd = found.items.findIndex(({ kind, label }) => kind === 'snippet' && label === CRD_KIND);
    if (crd > 0) found.items.unshift(...found.items.splice(crd, 1));
    return found;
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
  /** The fixes of a diagnostic that take a choice or a guess, such as each allowed value. It does not carry those. */
  choices(file: FileId, { code, message, range, fixes }: Diagnostic): Fix[] {
    const index = this.#diagnostics[file]?.findIndex(
      (one) => one.code === code && one.message === message && one.range.start.offset === range.start.offset,
    );
    return this.actions(file, range.start.offset, range.end.offset)
      .filter(({ kind, diagnostic }) => kind === 'fix' && diagnostic === index)
      .filter(({ title }) => fixes.every((fix) => fix.title !== title))
      .map(({ title, edits }) => ({ title, edits, safe: false }));
  }

  fix = (file: FileId, unsafeFixes: boolean) =>
    this.#ask(file, (workspace, name) => workspace.fix(name, { unsafeFixes }));
  outline = (file: FileId) => this.#ask(file, (workspace, name) => workspace.outline(name));
  roots = (file: FileId) => this.#ask(file, (workspace, name) => workspace.schemaRoots(name));
  example = (offset: number) => this.#ask('schema', (workspace, name) => workspace.exampleResource(name, offset));
  oldestVersions = (): OldestVersion[] => this.#ask('schema', (workspace, name) => workspace.oldestVersions(name));
  stored = () => this.#ask('resource', (workspace, name) => workspace.storedForms(name));
  types = (format: TypesFormat, files: FileId[]) =>
    generateTypes(
      format,
      files.map((file) => this.#texts[file]),
    );
  explain = explain;

  #check(file: FileId): FileReport {
    const workspace = this.#current();
    const read = { holds: 'nothing', ...this.#read[file] } as const;
    if (read.holds !== 'manifest' && read.holds !== 'other')
      return { ...read, diagnostics: [], costs: [], kinds: [], silenced: [] };
    const name = fileName(file);
    const diagnostics = (this.#diagnostics[file] = workspace.check(name));
    const [first] = diagnostics;
    return {
      ...read,
      diagnostics,
      declaration: file === 'resource' && first ? workspace.definition(name, first.range.start.offset) : null,
      conversion:
        read.holds === 'other' ? workspace.actions(name, 0).find(({ kind }) => kind === 'convert')?.edits : undefined,
      costs: workspace.ruleCosts(name),
      kinds: workspace.kinds(name),
      summary: workspace.summary(name),
      silenced: workspace.silencedCodes(name),
    };
  }

  async #addBreaks({ schema, previous }: Report['files']): Promise<Comparison | undefined> {
    const hasOldCrd = /\bkind"?: *["']?CustomResourceDefinition\b/.test(this.#texts.previous);
    const isReadable = previous.refusal === undefined && schema.diagnostics.every(({ code }) => code !== 'syntax');
    if (!holdsCrd(schema) || !hasOldCrd || !isReadable) return undefined;
    if (!this.#extras) return { state: 'waiting' };
    if (this.#extras.failure !== undefined) return { state: 'failed', why: this.#extras.failure };
    const settings = { features: this.#features, kubernetesVersion: this.#kubernetesVersion };
    try {
      const all = await withBreaks(schema.diagnostics, this.#texts, settings);
      schema.diagnostics = all.schema;
      previous.diagnostics = all.previous;
      return { state: 'done' };
    } catch (error) {
      if (error instanceof CrashError) throw error;
      return { state: 'failed', why: (error as Error).message };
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
  if (file !== 'previous' && workspace.kinds(name).length > 0) return { holds: 'manifest' };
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
