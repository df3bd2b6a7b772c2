import type { Diagnostic, Fix, Location } from 'crdcheck';
import type { Checker } from './checker/client.js';

/** What the editors and panels may ask of the page. */
export interface Context {
  readonly checker: Checker;
  /** Selects a range in its editor. */
  reveal(location: Location): void;
  applyFix(diagnostic: Diagnostic, fix: Fix): void;
  /** Adds an example of the CRD to the resource editor. */
  createExample(): void;
}
