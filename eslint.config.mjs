import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['**/dist', '**/target', '.tools', 'web/package/wasm', 'tests/compatibility/*/']),
  js.configs.recommended,
  { files: ['**/*.{ts,mts,cts}'], extends: [typescript.configs.strict] },
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error' } },
  // Tests hand functions to a browser to run.
  { files: ['tests/**'], languageOptions: { globals: globals.browser } },
  {
    // What users open comes from strangers, and stays text.
    files: ['web/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
);
