import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { resolvePaths } from '../../src/engine/runtime/paths.ts';
import { loadHnswLibrary } from '../../src/engine/vector-index/hnsw.ts';
import { CLI, createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';
import { computeBankDigest, buildResultsCsv } from './support/stored-state.ts';

const PROMPT = 'What is 12 times 15?';

async function createTinyBankHome() {
  const home = createTempDirectory();
  await fetchTinyBank(home, createTempDirectory(TINY_FILES));
  return home;
}

function corruptBytes(path: string, startOffset: number, endOffset: number) {
  writeFileSync(path, readFileSync(path).fill(0xab, startOffset, endOffset));
}

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0;

describe.skipIf(!canMount)('on a real file system, mounted for one process only,', () => {
  /**
   * Runs `script` in a private mount namespace, where `togmal` runs the CLI, $HOME_DIR is `home` and
   * $MOUNT_POINT is an empty directory.
   */
  const runInMountNamespace = (script: string, home: string) =>
    spawnSync('unshare', ['-rm', 'sh', '-c', `togmal() { "$NODE" "$CLI" "$@"; }; ${script}`], {
      encoding: 'utf8',
      env: {
        ...process.env,
        CLI,
        NODE: process.execPath,
        HOME_DIR: home,
        MOUNT_POINT: createTempDirectory(),
        RESULTS: createTempFile('r.csv', buildResultsCsv(150)),
      },
    });

  it('a full disk stops an import with its cause, and the bank is unchanged', async () => {
    const home = await createTinyBankHome();
    const before = computeBankDigest(home);
    const { stderr, stdout } = runInMountNamespace(
      `mount -t tmpfs -o size=$(( $(du -sk "$HOME_DIR" | cut -f1) + 600 ))k tmpfs "$MOUNT_POINT" && cp -r "$HOME_DIR/." "$MOUNT_POINT"
       TOGMAL_HOME="$MOUNT_POINT" togmal bank import "$RESULTS"; echo "exit $?"; cp -r "$MOUNT_POINT/." "$HOME_DIR"`,
      home,
    );
    expect([stdout, stderr]).toEqual(['exit 1\n', expect.stringMatching(/disk .*full/)]);
    expect(computeBankDigest(home)).toBe(before);
    expect((await runCli(home, ['bank', 'import', createTempFile('r.csv', buildResultsCsv(20))])).code).toBe(
      0,
    );
  });

  it('a read-only directory is reported as the cause, and the bank is unchanged', async () => {
    const home = await createTinyBankHome();
    const before = computeBankDigest(home);
    const { stderr, status } = runInMountNamespace(
      'mount --bind "$HOME_DIR" "$MOUNT_POINT" && mount -o remount,bind,ro "$MOUNT_POINT" && TOGMAL_HOME="$MOUNT_POINT" togmal bank import "$RESULTS"',
      home,
    );
    expect([status, stderr]).toEqual([1, expect.stringContaining('read-only')]);
    expect(computeBankDigest(home)).toBe(before);
  });
});

it.each([
  ['whose header is damaged', (path) => corruptBytes(path, 0, 100), 'is damaged'],
  ['whose pages are damaged', (path) => corruptBytes(path, 16_384, 16_384 * 20), 'is damaged'],
  ['that is truncated', (path) => writeFileSync(path, readFileSync(path).subarray(0, 50_000)), 'is damaged'],
  ['from a newer version', (path) => new Sqlite(path).exec('PRAGMA user_version = 99').close(), 'format 99'],
  [
    "that is another program's",
    (path) => new Sqlite(path).exec('PRAGMA application_id = 7').close(),
    'not a ToGMAL bank',
  ],
])('refuses a bank %s, and does not modify the file', async (_, corruptFile, cause) => {
  const home = await createTinyBankHome();
  const path = join(home, 'bank.sqlite');
  corruptFile(path);
  const bytes = readFileSync(path);
  const engine = createTestEngine(home);
  await expect(engine.call('assess', { prompt: PROMPT })).rejects.toThrow(cause);
  await expect(
    engine.call('own.record', { prompt: PROMPT, seen: [{ model: 'm', passed: true }] }),
  ).rejects.toThrow(cause);
  await engine.close();
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

it.skipIf(!loadHnswLibrary())('scores by exact search while it rebuilds a damaged index', async () => {
  const firstEngine = createTestEngine();
  await firstEngine.call('import.run', {
    files: [firstEngine.files.add(createTempFile('sums.csv', buildResultsCsv(1600)))],
  });
  const { neighbors } = await firstEngine.call('assess', { prompt: PROMPT });
  const cache = join(firstEngine.home, 'bank.sqlite.cache');
  const findIndexPath = () =>
    join(
      cache,
      readdirSync(cache).find((file) => file.startsWith('own-index.')),
    );
  const originalBytes = readFileSync(findIndexPath());
  corruptBytes(findIndexPath(), 0, 100_000);

  const secondEngine = createTestEngine(firstEngine.home);
  const getNeighborIds = async () =>
    (await secondEngine.call('assess', { prompt: PROMPT })).neighbors.map(({ id }) => id);
  expect(await getNeighborIds()).toEqual(neighbors.map(({ id }) => id));
  await secondEngine.waitUntilIdle();
  expect(readFileSync(findIndexPath()).equals(originalBytes)).toBe(true);
  expect(await getNeighborIds()).toEqual(neighbors.map(({ id }) => id));
});

it('names a damaged model file, and works again once the model is copied from a directory', async () => {
  const [home, cache] = [createTempDirectory(), createTempDirectory()];
  const { modelCache } = resolvePaths({});
  cpSync(modelCache, cache, { recursive: true });
  corruptBytes(join(cache, 'onnx/model_quantized.onnx'), 1000, 2000);
  const runWithModelCache = (...args) => runCli(home, args, { env: { TOGMAL_MODEL_CACHE: cache } });
  expect(await runWithModelCache('score', PROMPT)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/damaged.*model_quantized/),
  });
  expect(await runWithModelCache('model', 'use', createTempDirectory())).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Missing or damaged: config.json'),
  });
  expect((await runWithModelCache('model', 'use', modelCache)).code).toBe(0);
  expect((await runWithModelCache('score', PROMPT)).code).toBe(0);
});
