// Copies a long string into the wasm. scripts/lib/bundle.mjs puts this in the place of wasm-bindgen's version, which
// copies ASCII one character at a time and reserves three bytes for each that follows the first other character.

const encoder = new TextEncoder();

/** Below this length, wasm-bindgen's loop beats a call into the runtime. */
export const SHORT = 32;

export interface Heap {
  bytes(): Uint8Array;
  malloc(size: number, align: number): number;
  realloc(pointer: number, size: number, newSize: number, align: number): number;
}

/** Rust takes the block over, and expects it to be exactly as long as the text. */
export function passString(text: string, heap: Heap): [pointer: number, length: number] {
  let size = text.length;
  let pointer = heap.malloc(size, 1) >>> 0;
  const resize = (newSize: number) => {
    pointer = heap.realloc(pointer, size, newSize, 1) >>> 0;
    size = newSize;
  };
  const { read, written } = encoder.encodeInto(text, heap.bytes().subarray(pointer, pointer + size));
  if (read < text.length) {
    resize(written + (text.length - read) * 3);
    const rest = encoder.encodeInto(text.slice(read), heap.bytes().subarray(pointer + written, pointer + size));
    resize(written + rest.written);
  }
  return [pointer, size];
}
