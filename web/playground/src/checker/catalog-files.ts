// What the page has downloaded from the catalog, and what the workspace still wants from it.
import { CrashError, type Fetch, type Workspace } from 'crdcheck';

/** With status 0 there was no answer, and the text says why. */
export interface CatalogFile {
  path: string;
  status: number;
  text: string;
}

export interface CatalogState {
  wanted: string[];
  failure?: string;
}

export class CatalogFiles {
  readonly #files = new Map<string, CatalogFile>();
  #wanted: string[] = [];

  /** The workspace's `catalog` option. It answers at once, so that typing never waits for the network. */
  readonly get: Fetch = (path) => {
    const file = this.#files.get(path);
    if (!file) this.#wanted.push(path);
    if (!file || file.status === 0) throw new Error(file?.text ?? 'it is not downloaded yet');
    return { status: file.status, text: async () => file.text };
  };

  add(files: CatalogFile[]): void {
    for (const file of files) this.#files.set(file.path, file);
  }

  clear(): void {
    this.#files.clear();
  }

  async handTo(workspace: Workspace): Promise<CatalogState> {
    const wanted = (this.#wanted = []);
    try {
      await workspace.resolve();
      return { wanted };
    } catch (error) {
      if (error instanceof CrashError) throw error;
      return wanted.length > 0 ? { wanted } : { wanted, failure: (error as Error).message };
    }
  }
}
