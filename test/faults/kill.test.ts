import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { openEngine } from '../../src/engine/api/engine.ts';
import { createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';
import { computeBankDigest, buildResultsCsv } from './support/stored-state.ts';

const WRITER_SCRIPT = new URL('support/writer.ts', import.meta.url);
const TIMEOUT_MS = 600_000;

/** Runs the writer to completion, or sends it SIGKILL `killAfterMs` after it starts writing. */
async function runWriter(kind: string, home: string, filesDirectory: string, killAfterMs?: number) {
  const child = fork(WRITER_SCRIPT, [kind, home, filesDirectory], { execArgv: [] });
  const closed = once(child, 'close');
  let acknowledgedRound = 0;
  child.on('message', (round: number) => (acknowledgedRound = round));
  await Promise.race([once(child, 'message'), closed]);
  const start = performance.now();
  const timer = killAfterMs === undefined ? undefined : setTimeout(() => child.kill('SIGKILL'), killAfterMs);
  const [code, signal] = await closed;
  clearTimeout(timer);
  expect(signal ?? code).toBeOneOf(['SIGKILL', 0]);
  return {
    elapsedMs: performance.now() - start,
    wasKilled: signal !== null,
    acknowledged: acknowledgedRound,
  };
}

async function callOnce(home: string, name, input = {}) {
  const engine = openEngine({ home });
  return engine.call(name, input).finally(() => engine.close());
}

function copyHome(home: string) {
  const copy = createTempDirectory();
  cpSync(home, copy, { recursive: true });
  return copy;
}

it.each([
  ['fetch', 14],
  ['import', 14],
  ['refit', 12],
])(
  'leaves only whole commits when %s is killed, %i times, and then finishes',
  { timeout: TIMEOUT_MS },
  async (kind, targetKillCount) => {
    const filesDirectory = createTempDirectory({ ...TINY_FILES, 'results.csv': buildResultsCsv(80) });
    const originalHome = createTempDirectory();
    if (kind === 'fetch') await callOnce(originalHome, 'bank.info');
    else await fetchTinyBank(originalHome, filesDirectory);
    if (kind === 'refit') {
      // Change some outcomes. Otherwise a refit would rewrite identical data, and a partial write would be
      // undetectable.
      new Sqlite(`${originalHome}/bank.sqlite`)
        .exec(
          'UPDATE outcomes SET runs = (SELECT runs FROM outcomes WHERE question = 1) WHERE question % 4 = 0',
        )
        .close();
    }
    const finishedHome = copyHome(originalHome);
    let { elapsedMs } = await runWriter(kind, finishedHome, filesDirectory);
    const [before, after] = [computeBankDigest(originalHome), computeBankDigest(finishedHome)];
    expect(after).not.toBe(before);

    const random = createSeededRandom(targetKillCount);
    let home = copyHome(originalHome);
    for (let killCount = 0; killCount < targetKillCount;) {
      const attempt = await runWriter(kind, home, filesDirectory, random() * elapsedMs);
      if (attempt.wasKilled) killCount++;
      else elapsedMs = attempt.elapsedMs;
      const state = computeBankDigest(home);
      if (kind === 'fetch' && attempt.wasKilled && state !== after) {
        // A fetch commits each source of 60 questions by itself, before the fit.
        const { kind: bankKind, questions, outcomes } = await callOnce(home, 'bank.info');
        expect([bankKind, questions % 60, outcomes]).toEqual(['summary', 0, 3 * questions]);
      } else {
        expect(attempt.wasKilled ? [before, after] : [after]).toContain(state);
      }
      expect((await callOnce(home, 'assess', { prompt: 'What is 2 times 5?' })).neighbors).toHaveLength(5);
      if (state === after && killCount < targetKillCount) home = copyHome(originalHome);
    }
    await runWriter(kind, home, filesDirectory);
    expect(computeBankDigest(home)).toBe(after);
  },
);

it(
  'keeps every acknowledged save, and no partial save, across 10 kills',
  { timeout: TIMEOUT_MS },
  async () => {
    const random = createSeededRandom(10);
    let { elapsedMs } = await runWriter('saving', createTempDirectory(), '');
    for (let killCount = 0; killCount < 10;) {
      const home = createTempDirectory();
      const attempt = await runWriter('saving', home, '', random() * elapsedMs);
      if (attempt.wasKilled) killCount++;
      else elapsedMs = attempt.elapsedMs;

      const preset = (await callOnce(home, 'presets.list')).presets.find(({ name }) => name === 'Mine');
      expect(preset?.parameters.k ?? 0).toBeGreaterThanOrEqual(attempt.acknowledged);
      expect(preset?.domains.math).toEqual(preset?.parameters);
      const suites = (await callOnce(home, 'suites.list')).suites.filter(({ name }) =>
        name.startsWith('Suite '),
      );
      expect(suites.length).toBeGreaterThanOrEqual(attempt.acknowledged);
      for (const { name } of suites.slice(-2))
        expect((await callOnce(home, 'suites.named', { name })).cases).toHaveLength(40);
    }
  },
);
