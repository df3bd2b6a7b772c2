import { loadWasm } from '#load';
import { type Input, textOf } from './input.js';
import { compile, type WasmSource } from './instance.js';
import { sharedInstance } from './mirror.js';
import { expectString, type Options, type TextOptions, validate } from './options.js';
import type { Diagnostic, Summary } from './types.js';
import { Workspace } from './workspace.js';

export { type Break, compare, type CompareOptions } from './compare.js';
export { convert, toJsonSchema, toMarkdown, toTypeScript } from './convert.js';
export type { Conversion, ConvertOptions, Crds, Loosened } from './convert.js';
export { initExtras } from './extras.js';
export { formatDiagnostics, type FormatOptions } from './format.js';
export type { Input } from './input.js';
export { CrashError } from './instance.js';
export type { Fetch, FetchResponse } from './cluster.js';
export type { WasmSource } from './instance.js';
export type { Options, TextOptions, Texts } from './options.js';
export type * from './types.js';
export type { Resolved, Workspace } from './workspace.js';

let loading: Promise<WebAssembly.Module> | undefined;

function load(wasm?: WasmSource): Promise<WebAssembly.Module> {
  return (loading ??= (wasm ? compile(wasm) : loadWasm()).catch((cause: unknown) => {
    // The network may be back for the next call.
    loading = undefined;
    throw new Error(`cannot load crdcheck.wasm: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }));
}

/** Loads the wasm ahead of its first use. Pass `crdcheck/crdcheck.wasm` yourself where a bundler leaves it behind. */
export async function init(wasm?: WasmSource): Promise<void> {
  await load(wasm);
}

export async function createWorkspace(options: Options = {}): Promise<Workspace> {
  validate(options);
  return new Workspace(await load(), options);
}

/** The diagnostics of one text, which may hold many documents, or of objects. */
export async function check(input: Input, options: TextOptions = {}): Promise<Diagnostic[]> {
  return withText(textOf(input, 'the text'), options, (workspace, file) => workspace.check(file));
}

/** How many of a text's objects `check` checks, and why it leaves the rest. */
export function summary(text: string, options: TextOptions = {}): Promise<Summary> {
  return withText(text, options, (workspace, file) => workspace.summary(file));
}

/** The text with fixes applied until none is left. */
export function fix(text: string, options: TextOptions = {}): Promise<string> {
  return withText(text, options, (workspace, file) => workspace.fix(file));
}

/** The explanation of a diagnostic's code, in Markdown. */
export async function explain(code: string): Promise<string | undefined> {
  expectString(code, 'the code');
  return sharedInstance(await load()).call((bindings) => bindings.explain(code));
}

async function withText<T>(
  text: string,
  options: TextOptions,
  use: (workspace: Workspace, file: string) => T,
): Promise<T> {
  const workspace = await createWorkspace(options);
  try {
    const file = options.file ?? 'input.yaml';
    workspace.set(file, text);
    if (options.fetch || options.catalog) await workspace.resolve();
    return use(workspace, file);
  } finally {
    workspace.dispose();
  }
}
