import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, createTestEngine, runCli } from '../support/engine.ts';
import { createTempDirectory } from '../support/files.ts';
import { cacheOodPrompts } from '../support/ood-prompts.ts';
import { FIXTURE_DIRECTORY, getHomeFiles } from './support/fixtures.ts';
import { listKeyPaths } from './support/key-paths.ts';
import { OUTPUT_COLLECTORS } from './support/public-outputs.ts';

const RELEASED_KEYS = JSON.parse(readFileSync(join(FIXTURE_DIRECTORY, 'output-keys.json'), 'utf8'));

it.each(Object.keys(RELEASED_KEYS))('keeps every released key of the %s outputs', async (group) => {
  const home = createTempDirectory(getHomeFiles('public'));
  if (group === 'evaluation') await cacheOodPrompts(home);
  const outputs = await OUTPUT_COLLECTORS[group]({
    home,
    cliPath: CLI,
    engine: createTestEngine(home),
    runCli: (args) => runCli(home, args),
  });
  const missingKeys = Object.entries<string>(RELEASED_KEYS[group]).flatMap(([name, releasedPaths]) => {
    const actualPaths = new Set(listKeyPaths(outputs[name]));
    return releasedPaths
      .split(' ')
      .filter((path) => !actualPaths.has(path))
      .map((path) => `${name}: ${path}`);
  });
  expect(missingKeys).toEqual([]);
});
