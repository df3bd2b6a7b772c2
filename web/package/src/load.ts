// How a browser or a worker gets the wasm. Bundlers know this form of URL, and copy the file.

export async function loadWasm(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL('./crdcheck.wasm', import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  // Streaming needs the right media type, which not every static server knows.
  if (response.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}
