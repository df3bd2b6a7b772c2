// What the worker tells the page after each check.
import type { Diagnostic, KindInFile, Location, RuleCost, Summary, TextEdit } from 'crdcheck';
import type { FileId } from '../work.js';
import type { CatalogState } from './catalog-files.js';

export interface FileReport {
  /** `stored` is the previous version; `other` is YAML that is neither a manifest nor a schema. */
  holds: 'nothing' | 'manifest' | 'openapi' | 'stored' | 'other';
  diagnostics: Diagnostic[];
  costs: RuleCost[];
  kinds: KindInFile[];
  summary?: Summary;
  /** The codes that its comments keep from being reported. */
  silenced: string[];
  /** Where the field of the first diagnostic is declared. */
  declaration?: Location | null;
  /** Why the text is of no use. */
  refusal?: string;
  /** The edits that make a CRD of a bare JSON Schema. */
  conversion?: TextEdit[] | undefined;
}

/** How the comparison of the CRD with the one in Previous went. It is `waiting` for the second wasm. */
export type Comparison = { state: 'done' | 'waiting' } | { state: 'failed'; why: string };

export interface Report {
  files: Record<FileId, FileReport>;
  /** The objects in Previous, by whether another editor updates them. */
  stored: { replaced: string[]; unreplaced: string[] };
  comparison: Comparison | undefined;
  /** Nothing while the catalog is off. */
  catalog: CatalogState | undefined;
  /** As in the settings. */
  kubernetesVersion: string;
  milliseconds: number;
}

export const CRD_KIND = 'CustomResourceDefinition';

export const holdsCrd = ({ kinds }: FileReport) => kinds.some(({ governing }) => governing.kind === CRD_KIND);
