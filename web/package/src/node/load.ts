// How Node gets the package's data.

/** Importing `node:fs` runs all its lazy getters, which load the streams and cost more than the wasm does. */
const fileSystem = async () => process.getBuiltinModule?.('node:fs') ?? (await import('node:fs'));

export const loadWasm = () => read(new URL('./crdcheck.wasm', import.meta.url));
export const loadExtrasWasm = () => read(new URL('./command.wasm', import.meta.url));

async function read(url: URL): Promise<WebAssembly.Module> {
  return new WebAssembly.Module((await fileSystem()).readFileSync(url));
}

export async function loadDescriptions(): Promise<string> {
  return (await fileSystem()).readFileSync(new URL('./descriptions.json', import.meta.url), 'utf8');
}
