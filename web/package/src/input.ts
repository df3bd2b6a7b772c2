/** YAML or JSON text, one object, or a list of objects. Objects are sent as `JSON.stringify` writes them. */
export type Input = string | object | readonly object[];

/** A Promise, a Map or a Buffer would turn into something else without a word. */
const isObject = (value: unknown) => Object.prototype.toString.call(value) === '[object Object]';

/** @internal */
export function textOf(input: Input, what: string): string {
  if (typeof input === 'string') return input;
  const objects: unknown[] = Array.isArray(input) ? input : [input];
  if (!objects.every(isObject)) {
    const found = input === null ? 'null' : typeof input;
    throw new TypeError(`${what} must be a string, not ${found}; a plain object, or an array of them, will do too`);
  }
  // Text that starts with a brace is read as a stream of JSON values, as kubectl reads it.
  return objects.map((object) => `${JSON.stringify(object, null, 2)}\n`).join('');
}
