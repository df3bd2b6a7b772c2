import type { Diagnostic, Fix, Location } from 'crdcheck';
import type { Checker } from './checker/client.js';

/** What the editors and panels may ask of the page. */
export interface Context {
  readonly checker: Checker;
  readonly usesCatalog: boolean;
  /** Selects a range in its editor. */
  reveal(location: Location): void;
  applyFix(diagnostic: Diagnostic, fix: Fix): void;
  /** Adds an example of the CRD to the resource editor. */
  createExample(): void;
  /** Turns the public catalog on or off. Nothing else lets the page contact another origin. */
  useCatalog(isOn: boolean): void;
  /** Lets the user pick a file with a schema, for the CRD editor. */
  pickSchema(): void;
  /** Asks again for whatever could not be downloaded. */
  retryDownloads(): void;
  /** Starts the checker afresh. */
  restart(): void;
}
