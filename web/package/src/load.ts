// How a browser or a worker gets the package's data. Bundlers know this form of URL, and copy the file.

async function get(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response;
}

export const loadWasm = () => download(new URL('./crdcheck.wasm', import.meta.url));
export const loadExtrasWasm = () => download(new URL('./command.wasm', import.meta.url));

async function download(url: URL): Promise<WebAssembly.Module> {
  const response = await get(url);
  // Streaming needs the right media type, which not every static server knows.
  if (response.headers.get('content-type') === 'application/wasm') return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function loadDescriptions(): Promise<string> {
  return (await get(new URL('./descriptions.json', import.meta.url))).text();
}
