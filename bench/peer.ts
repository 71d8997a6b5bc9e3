import { execFile } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { JOBS, measureMedianOfThree, measureMilliseconds, type RecordMeasurement } from './measurements.ts';
import { serializeJsonLines, type BenchmarkPrompts } from './prompts.ts';
import { COLD_START_PROMPT } from './scoring.ts';

export const PEER_NAME = 'Python baseline';

/** The baseline's build time is linear in the number of questions, so a sample gives its time per question. */
const BUILD_SAMPLE_SIZE = 2000;

export interface PeerOptions {
  script: string;
  python: string;
  /** Directory of the baseline's index of the whole bank. It is built if it does not exist. */
  store: string;
}

interface PeerReply {
  rows: number;
  seconds: number;
  median_ms: number;
  peak_mb: number;
}

export async function timePeer(
  { script, python, store }: PeerOptions,
  tempDirectory: string,
  prompts: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  // Unset these variables, which restrict NumPy to a slower OpenBLAS kernel.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const runPeer = async (...args: string[]) => {
    const { stdout } = await promisify(execFile)(python, [script, ...args], { env, maxBuffer: 1 << 26 });
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as PeerReply;
  };
  const writeInputFile = (rows: (object | string)[]) => {
    const path = join(tempDirectory, 'peer.jsonl');
    writeFileSync(
      path,
      serializeJsonLines(rows.map((row) => (typeof row === 'string' ? { prompt: row } : row))),
    );
    return path;
  };

  const built = existsSync(store)
    ? await runPeer(
        'index',
        join(tempDirectory, 'peer-sample'),
        writeInputFile(prompts.bank.slice(0, BUILD_SAMPLE_SIZE)),
      )
    : await runPeer('index', store, writeInputFile(prompts.bank));
  recordMeasurement(JOBS.build, PEER_NAME, (1000 * built.seconds) / built.rows, 'ms');
  recordMeasurement(JOBS.memory, PEER_NAME, (await runPeer('score', store, COLD_START_PROMPT)).peak_mb, 'MB');
  const timeColdStart = () => measureMilliseconds(() => runPeer('score', store, COLD_START_PROMPT));
  recordMeasurement(JOBS.cold, PEER_NAME, (await measureMedianOfThree(timeColdStart)) / 1000, 's');
  recordMeasurement(
    JOBS.single,
    PEER_NAME,
    (await runPeer('single', store, writeInputFile(prompts.short))).median_ms,
    'ms',
  );
  const timeBatch = async () => (await runPeer('batch', store, writeInputFile(prompts.mixed))).seconds;
  recordMeasurement(JOBS.batch, PEER_NAME, await measureMedianOfThree(timeBatch), 's');
  recordMeasurement(JOBS.tune, PEER_NAME, (await runPeer('tune', store)).seconds, 's');
}
