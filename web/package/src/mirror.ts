// A Rust workspace, with a copy of all that was put into it, from which it is made again after a trap.
import createBindings from 'bindings:checker';
import type { Checker } from '#checker';
import type { Reply } from './cluster.js';
import { CrashError, Instance } from './instance.js';
import type { Options } from './options.js';

type CheckerInstance = Instance<ReturnType<typeof createBindings>>;

/** Workspaces share an instance: a new one would have to fault its memory in again. */
let shared: CheckerInstance | undefined;

export function sharedInstance(module: WebAssembly.Module): CheckerInstance {
  if (!shared || shared.crashed) shared = new Instance(createBindings(), module);
  return shared;
}

interface Live {
  instance: CheckerInstance;
  checker: Checker;
}

function free({ instance, checker }: Live): void {
  try {
    instance.call(() => checker.free());
  } catch {
    // It went with its instance.
  }
}

const forgotten = new FinalizationRegistry(free);

const SHELVES = {
  schema: { set: 'setSchema', remove: 'removeSchema' },
  previous: { set: 'setPrevious', remove: 'removePrevious' },
  file: { set: 'set', remove: 'remove' },
} as const;

export type Shelf = keyof typeof SHELVES;

export class Mirror {
  readonly #module: WebAssembly.Module;
  readonly #strict: boolean;
  readonly #features: string[];
  readonly #kubernetesVersion: string | undefined;
  /** A text that trapped on the way in would trap again, so its crash takes its place. */
  readonly #texts: Record<Shelf, Map<string, string | CrashError>> = {
    schema: new Map(),
    previous: new Map(),
    file: new Map(),
  };
  #replies: Reply[] | undefined;
  /** By path. A file that the catalog lacks has no text. */
  #catalog: Map<string, string | undefined> | undefined;
  #descriptions: string | undefined;
  #live: Live | undefined;
  #disposed = false;

  constructor(module: WebAssembly.Module, { strict, features, kubernetesVersion }: Options) {
    this.#module = module;
    this.#strict = strict ?? false;
    this.#features = [...(features ?? [])];
    this.#kubernetesVersion = kubernetesVersion;
    this.#revive();
  }

  call<T>(action: (checker: Checker) => T): T {
    const { instance, checker } = this.#live && !this.#live.instance.crashed ? this.#live : this.#revive();
    return instance.call(() => action(checker));
  }

  /** A file's text. A file that could not be read throws, since having no diagnostics would pass for being fine. */
  text(name: string): string | undefined {
    const text = this.#texts.file.get(name);
    if (text instanceof CrashError) throw text;
    return text;
  }

  set(shelf: Shelf, name: string, text: string): void {
    const texts = this.#texts[shelf];
    texts.delete(name);
    try {
      this.call((checker) => {
        // Before the new text comes in, so that it can take the old one's memory.
        checker[SHELVES[shelf].remove](name);
        checker[SHELVES[shelf].set](name, text);
      });
      texts.set(name, text);
    } catch (error) {
      if (!(error instanceof CrashError))
        throw this.#disposed ? error : new Error(`${name}: ${(error as Error).message}`);
      texts.set(name, error);
      throw error;
    }
  }

  remove(shelf: Shelf, name: string): void {
    this.#texts[shelf].delete(name);
    this.call((checker) => checker[SHELVES[shelf].remove](name));
  }

  get hasDescriptions(): boolean {
    return this.#descriptions !== undefined;
  }

  setDescriptions(json: string): void {
    this.call((checker) => checker.setDescriptions(json));
    this.#descriptions = json;
  }

  openCluster(): void {
    this.#replies = [];
    this.call((checker) => checker.openCluster());
  }

  /** Throws if the cluster is of no further use. */
  reply(reply: Reply): void {
    const failure = this.call((checker) => checker.clusterReply(reply.path, reply.status, reply.text));
    this.#replies?.push(reply);
    if (failure !== undefined) throw new Error(failure);
  }

  /** With `refresh`, the files that were handed in are wanted again. */
  openCatalog(refresh: boolean): void {
    const files = (this.#catalog ??= new Map<string, string | undefined>());
    this.call((checker) => checker.openCatalog());
    if (!refresh) return;
    for (const path of files.keys()) this.call((checker) => checker.forgetCatalogFile(path));
    files.clear();
  }

  /** Throws unless the reply is a schema or a 404. */
  catalogReply({ path, status, text }: Reply): void {
    const failed = (why: string) => new Error(`cannot get ${path} from the catalog: ${why}`);
    if (status !== 200 && status !== 404) throw failed(status === 0 ? text : `it answered with status ${status}`);
    const body = status === 200 ? text : undefined;
    const failure = this.call((checker) => checker.catalogReply(path, body));
    if (failure !== undefined) throw failed(failure);
    this.#catalog?.set(path, body);
  }

  dispose(): void {
    this.#disposed = true;
    forgotten.unregister(this);
    if (this.#live) free(this.#live);
    this.#live = this.#replies = this.#catalog = this.#descriptions = undefined;
    for (const texts of Object.values(this.#texts)) texts.clear();
  }

  #revive(): Live {
    if (this.#disposed) throw new Error('this workspace was disposed');
    const instance = sharedInstance(this.#module);
    const checker = instance.call(({ Checker }) => new Checker(this.#strict, this.#features, this.#kubernetesVersion));
    instance.call(() => {
      for (const shelf of Object.keys(SHELVES) as Shelf[]) {
        for (const [name, text] of this.#texts[shelf])
          if (typeof text === 'string') checker[SHELVES[shelf].set](name, text);
      }
      if (this.#catalog) checker.openCatalog();
      for (const [path, text] of this.#catalog ?? []) checker.catalogReply(path, text);
      if (this.#descriptions) checker.setDescriptions(this.#descriptions);
      if (this.#replies) checker.openCluster();
      for (const { path, status, text } of this.#replies ?? []) checker.clusterReply(path, status, text);
    });
    this.#live = { instance, checker };
    forgotten.unregister(this);
    forgotten.register(this, this.#live, this);
    return this.#live;
  }
}
