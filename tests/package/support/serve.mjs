// The language server of `crdcheck/lsp`, which the VS Code extension runs, on standard input and output.
import fs from 'node:fs';
import { createLanguageServer } from 'crdcheck/lsp';

const server = await createLanguageServer(fs.readFileSync(new URL(import.meta.resolve('crdcheck/lsp.wasm'))));
let input = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  input = Buffer.concat([input, chunk]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(input.toString('latin1', 0, 64)));) {
    const end = header[0].length + Number(header[1]);
    if (input.length < end) break;
    server.receive(input.toString('utf8', header[0].length, end));
    input = input.subarray(end);
  }
  while (server.step());
  for (const json of server.takeMessages()) {
    process.stdout.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`);
  }
}
