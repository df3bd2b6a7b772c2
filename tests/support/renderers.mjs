import path from 'node:path';
import { tool } from '../../scripts/lib/tools.mjs';

/** An environment in which kustomize, helm and sops are on the PATH. */
export const withRenderers = {
  PATH: [path.dirname(tool('renderers', 'kustomize')), process.env.PATH].join(path.delimiter),
};
