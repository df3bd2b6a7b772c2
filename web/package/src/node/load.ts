// How Node gets the wasm.

export async function loadWasm(): Promise<WebAssembly.Module> {
  // Importing `node:fs` runs all its lazy getters, which load the streams and cost more than the wasm does.
  const fs = process.getBuiltinModule?.('node:fs') ?? (await import('node:fs'));
  return new WebAssembly.Module(fs.readFileSync(new URL('./crdcheck.wasm', import.meta.url)));
}
