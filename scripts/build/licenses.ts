import { globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import type { License } from '../../src/renderer/screens/settings/license.ts';

/** File name of Vite's list of bundled licenses, and of the merged list that the renderer loads. */
export const LICENSES_FILE = 'licences.json';

/** Shipped beside the bundles or as assets, so Vite does not list them. */
const UNBUNDLED_PACKAGES = [
  'electron',
  'onnxruntime-node',
  'better-sqlite3',
  'hnswlib-node',
  'bindings',
  'file-uri-to-path',
  '@fontsource-variable/inter',
];

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

function readPackageLicense(manifestPath: string): License {
  const { name, version, license } = readJson(manifestPath) as {
    name: string;
    version: string;
    license: string;
  };
  const [file] = globSync(join(manifestPath, '../LICEN[CS]E*'));
  return { name, version, identifier: license, text: file && readFileSync(file, 'utf8') };
}

/**
 * Vite plugin that merges the licenses of all shipped packages for the About section. Add it to the renderer
 * build, which runs last.
 */
export function createLicensesPlugin(): Plugin {
  return {
    name: 'all-licenses',
    writeBundle({ dir = '' }) {
      const listPaths = globSync(join(dir, '../{main,renderer}', LICENSES_FILE));
      const licenses = [
        ...listPaths.flatMap((listPath) => readJson(listPath) as License[]),
        ...globSync(UNBUNDLED_PACKAGES.map((name) => `node_modules/${name}/package.json`)).map(
          readPackageLicense,
        ),
      ];
      const licensesByName = new Map(licenses.map((license) => [license.name, license]));
      for (const listPath of listPaths) rmSync(listPath);
      writeFileSync(
        join(dir, LICENSES_FILE),
        JSON.stringify([...licensesByName.values()].sort((a, b) => a.name.localeCompare(b.name))),
      );
    },
  };
}
