import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs, so that the page works below any path.
  base: './',
  build: { outDir: '../../dist/playground', emptyOutDir: true, assetsInlineLimit: 0, chunkSizeWarningLimit: 700 },
  worker: { format: 'es' },
});
