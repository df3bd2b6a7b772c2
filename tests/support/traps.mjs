/**
 * Makes every wasm instance trap on a text that holds `TRAP-IN-SET` or `TRAP-IN-CHECK`. The trap is real: the call
 * gets a pointer beyond the memory. Returns the list of instances. It uses nothing around it, so a worker can run it.
 */
export function trapOnMarker() {
  const Real = WebAssembly.Instance;
  const instances = [];
  WebAssembly.Instance = class {
    constructor(module, imports) {
      const { exports } = new Real(module, imports);
      const decode = (pointer, length) =>
        new TextDecoder().decode(new Uint8Array(exports.memory.buffer, pointer, length));
      const WILD = 0xffff_fff0;
      const marked = new Set();
      this.exports = {
        ...exports,
        checker_set(self, name, nameLength, text, textLength) {
          const [file, content] = [decode(name, nameLength), decode(text, textLength)];
          marked[content.includes('TRAP-IN-CHECK') ? 'add' : 'delete'](file);
          return exports.checker_set(content.includes('TRAP-IN-SET') ? WILD : self, name, nameLength, text, textLength);
        },
        checker_check: (self, name, length) =>
          exports.checker_check(marked.has(decode(name, length)) ? WILD : self, name, length),
      };
      instances.push(this);
    }
  };
  return instances;
}
