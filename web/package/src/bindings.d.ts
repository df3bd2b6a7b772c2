// scripts/lib/bundle.mjs wraps wasm-bindgen's modules, which can hold one instance, in functions that make a new one each time.

declare module 'bindings:checker' {
  export default function createBindings(): typeof import('#checker');
}

declare module 'bindings:server' {
  export default function createBindings(): typeof import('#server');
}

declare module 'bindings:command' {
  export default function createBindings(): typeof import('#command');
}
