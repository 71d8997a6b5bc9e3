import { globSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'electron-vite';
import { createLicensesPlugin, LICENSES_FILE } from './scripts/build/licenses.ts';

/** The engine starts these by name, as processes or workers, from the bundle's directory. */
const engineEntries = Object.fromEntries(
  globSync('src/engine/**/*.entry.ts').map((file) => [basename(file, '.ts'), file]),
);

/** On a busy machine the bundler would otherwise print a table of its timings. */
const checks = { bundlerTimings: false };

export default defineConfig({
  main: {
    resolve: { alias: { sharp: resolve('scripts/build/no-images.ts') } },
    build: {
      target: 'node20.18',
      license: { fileName: LICENSES_FILE },
      externalizeDeps: { include: ['hnswlib-node'] },
      rolldownOptions: {
        checks,
        input: {
          index: 'src/main/index.ts',
          'engine-host': 'src/main/engine-host.ts',
          cli: 'src/cli/main.ts',
          ...engineEntries,
        },
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload cannot be an ES module.
    build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    plugins: [svelte({ configFile: false }), createLicensesPlugin()],
    build: {
      target: 'chrome130',
      rolldownOptions: { checks },
      minify: true,
      license: { fileName: LICENSES_FILE },
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
    },
  },
});
