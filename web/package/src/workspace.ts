import type { Checker } from '#checker';
import { loadDescriptions } from '#load';
import { request } from './cluster.js';
import { Mirror, type Shelf } from './mirror.js';
import { expectOffset, expectString, named, type Options } from './options.js';
import type * as types from './types.js';

export interface Resolved {
  /** Set when the cluster serves only OpenAPI v2, which loses part of each schema, or runs a version that we do not know. */
  notice?: string;
}

/**
 * Files that are checked together: a CRD in one governs the resources in the others. Names are paths with `/` between
 * folders, and offsets are UTF-16 units.
 */
export class Workspace {
  readonly #mirror: Mirror;
  readonly #options: Options;
  #clusterIsOpen = false;
  #resolving: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(module: WebAssembly.Module, options: Options) {
    this.#options = { ...options };
    this.#mirror = new Mirror(module, options);
    for (const [name, text] of named(options.schemas, 'schemas')) this.setSchema(name, text);
    for (const [name, text] of named(options.previous, 'previous')) this.setPrevious(name, text);
  }

  /** Adds or replaces a file. */
  set(name: string, text: string): void {
    this.#set('file', name, text);
  }

  remove(name: string): void {
    this.#remove('file', name);
  }

  /** Adds or replaces one of the `schemas`. Throws if the text holds none. */
  setSchema(name: string, text: string): void {
    this.#set('schema', name, text);
  }

  removeSchema(name: string): void {
    this.#remove('schema', name);
  }

  /** Adds or replaces one of the `previous` texts. Throws if it holds no objects. */
  setPrevious(name: string, text: string): void {
    this.#set('previous', name, text);
  }

  removePrevious(name: string): void {
    this.#remove('previous', name);
  }

  /** A file's diagnostics, in order of position. */
  check(name: string): types.Diagnostic[] {
    return this.#ask(name, (checker) => checker.check(name));
  }

  /** How many objects are checked, and why the rest are not: in one file, or in all of them. */
  summary(name?: string): types.Summary {
    if (name === undefined) return this.#mirror.call((checker) => checker.summary());
    return this.#ask(name, (checker) => checker.summary(name));
  }

  /** The codes that a file's `ignore` and `expect` comments keep from being reported. */
  silencedCodes(name: string): string[] {
    return this.#ask(name, (checker) => checker.silencedCodes(name));
  }

  /** Names the objects of the `previous` texts, as in `Volume team-a/data`, by whether an object of a file updates them. */
  previousObjects(): { replaced: string[]; unreplaced: string[] } {
    return this.#mirror.call((checker) => ({
      replaced: [...new Set(checker.replacedObjects())],
      unreplaced: checker.unreplacedObjects(),
    }));
  }

  /** A file's text with fixes applied until none is left. The workspace keeps the old text. */
  fix(name: string, options: Pick<Options, 'unsafeFixes'> = {}): string {
    const unsafeFixes = options.unsafeFixes ?? this.#options.unsafeFixes ?? false;
    const text = this.#ask(name, (checker) => checker.fix(name, unsafeFixes)) ?? this.#mirror.text(name);
    if (text === undefined) throw new Error(`${name} is not in the workspace`);
    return text;
  }

  /**
   * Gets the schemas that the files still lack through the `fetch` and `catalog` options. `refresh` first drops those
   * already fetched. Rejects with one message if either cannot be reached or refuses; the next call tries again.
   */
  resolve({ refresh = false }: { refresh?: boolean } = {}): Promise<Resolved> {
    const resolved = this.#resolving.then(() => this.#resolve(refresh));
    this.#resolving = resolved.catch(() => (this.#clusterIsOpen = false));
    return resolved;
  }

  /**
   * Loads Kubernetes' descriptions of the built-in kinds, which `complete`, `hover` and `schemaFields` then show.
   * Pass the text of `crdcheck/descriptions.json` yourself where a bundler leaves it behind.
   */
  async loadDescriptions(json?: string): Promise<void> {
    if (json !== undefined) expectString(json, 'the descriptions');
    if (this.#mirror.hasDescriptions) return;
    try {
      this.#mirror.setDescriptions(json ?? (await loadDescriptions()));
    } catch (cause) {
      throw new Error(`cannot load descriptions.json: ${(cause as Error).message}`, { cause });
    }
  }

  complete(name: string, offset: number): types.Completions | null {
    return this.#askAt(name, offset, (checker) => checker.complete(name, offset));
  }

  hover(name: string, offset: number): types.Hover | null {
    return this.#askAt(name, offset, (checker) => checker.hover(name, offset));
  }

  /** Where the field at an offset is declared. */
  definition(name: string, offset: number): types.Location | null {
    return this.#askAt(name, offset, (checker) => checker.definition(name, offset));
  }

  /** What can be done between two offsets: fixes, ignoring a code, adding an example resource. */
  actions(name: string, start: number, end = start): types.Action[] {
    expectOffset(end);
    return this.#askAt(name, start, (checker) => checker.actions(name, start, end)) ?? [];
  }

  /** Which schema governs the object at an offset, and where it came from. */
  governing(name: string, offset = 0): types.Governing | null {
    return this.#askAt(name, offset, (checker) => checker.governing(name, offset));
  }

  /** A file's objects by kind, each kind with the schema that governs it. */
  kinds(name: string): types.KindInFile[] {
    return this.#ask(name, (checker) => checker.kinds(name)) ?? [];
  }

  /** A resource for the CRD version at an offset, or else for the first CRD's storage version. */
  exampleResource(name: string, offset?: number): string | null {
    return this.#askAt(name, offset ?? 0, (checker) => checker.exampleResource(name, offset));
  }

  outline(name: string): types.OutlineItem[] {
    return this.#ask(name, (checker) => checker.outline(name)) ?? [];
  }

  /** The estimated cost of each CEL expression in a file's CRDs. */
  ruleCosts(name: string): types.RuleCost[] {
    return this.#ask(name, (checker) => checker.ruleCosts(name)) ?? [];
  }

  /** For each of a file's CRDs, the oldest Kubernetes that accepts it, and what holds it there. */
  oldestVersions(name: string): types.OldestVersion[] {
    return this.#ask(name, (checker) => checker.oldestVersions(name)) ?? [];
  }

  /** The kinds that a file defines or uses. */
  schemaRoots(name: string): types.SchemaRoot[] {
    return this.#ask(name, (checker) => checker.schemaRoots(name)) ?? [];
  }

  /** One level of a kind's schema. `path` holds field names; lists and maps are stepped through. */
  schemaFields(
    name: string,
    { apiVersion, kind }: types.SchemaRoot,
    path: readonly string[] = [],
  ): types.SchemaField[] {
    const fields = [...path];
    for (const part of [apiVersion, kind, ...fields]) expectString(part, 'each part of the kind and the path');
    return this.#ask(name, (checker) => checker.schemaFields(name, apiVersion, kind, fields)) ?? [];
  }

  /** Each custom resource of a file as the server would store it, in YAML: defaults added, unknown fields dropped. */
  storedForms(name: string): string[] {
    return this.#ask(name, (checker) => checker.storedForms(name)) ?? [];
  }

  /** Frees the memory now, without waiting for the garbage collector. */
  dispose(): void {
    this.#mirror.dispose();
  }

  async #resolve(refresh: boolean): Promise<Resolved> {
    const resolved = await this.#askCluster(refresh);
    const { catalog, timeout } = this.#options;
    if (!catalog) return resolved;
    this.#mirror.openCatalog(refresh);
    const paths = this.#mirror.call((checker) => checker.catalogRequests());
    const replies = await Promise.all(paths.map((path) => request(catalog, path, timeout)));
    // One file that fails does not cost the others.
    const failures: unknown[] = [];
    for (const reply of replies) {
      try {
        this.#mirror.catalogReply(reply);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
    return resolved;
  }

  async #askCluster(refresh: boolean): Promise<Resolved> {
    const { fetch, timeout } = this.#options;
    if (!fetch) return {};
    if (refresh || !this.#clusterIsOpen) this.#mirror.openCluster();
    this.#clusterIsOpen = true;
    for (let paths; (paths = this.#mirror.call((checker) => checker.clusterRequests())).length > 0;) {
      const replies = await Promise.all(paths.map((path) => request(fetch, path, timeout)));
      for (const reply of replies) this.#mirror.reply(reply);
    }
    const notice = this.#mirror.call((checker) => checker.clusterNotice());
    return notice === undefined ? {} : { notice };
  }

  #set(shelf: Shelf, name: string, text: string): void {
    expectString(name, 'the name');
    expectString(text, 'the text');
    this.#mirror.set(shelf, name, text);
  }

  #remove(shelf: Shelf, name: string): void {
    expectString(name, 'the name');
    this.#mirror.remove(shelf, name);
  }

  #ask<T>(name: string, question: (checker: Checker) => T): T {
    expectString(name, 'the name');
    this.#mirror.text(name);
    return this.#mirror.call(question);
  }

  #askAt<T>(name: string, offset: number, question: (checker: Checker) => T): T {
    expectOffset(offset);
    return this.#ask(name, question);
  }
}
