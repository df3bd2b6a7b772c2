// Copies a string into the wasm. scripts/lib/bundle.mjs puts this in the place of wasm-bindgen's version, which copies ASCII one
// character at a time and reserves three bytes for each that follows the first other character.

const encoder = new TextEncoder();

/** Below this length a loop beats a call into the runtime. */
const SHORT = 32;

export interface Heap {
  bytes(): Uint8Array;
  malloc(size: number, align: number): number;
  realloc(pointer: number, size: number, newSize: number, align: number): number;
}

/** Rust takes the block over, and expects it to be exactly as long as the text. */
export function passString(text: string, heap: Heap): [pointer: number, length: number] {
  let size = text.length;
  let pointer = heap.malloc(size, 1) >>> 0;
  if (size < SHORT && copyAscii(text, heap.bytes(), pointer)) return [pointer, size];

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

function copyAscii(text: string, bytes: Uint8Array, pointer: number): boolean {
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit > 0x7f) return false;
    bytes[pointer + index] = unit;
  }
  return true;
}
