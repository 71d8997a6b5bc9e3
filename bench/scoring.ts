import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runCommand } from './command.ts';
import {
  BANK_SIZED_JOB,
  JOBS,
  computeMedian,
  measureMedianOfThree,
  computePercentile95,
  timeEach,
  type RecordMeasurement,
} from './measurements.ts';
import { serializeJsonLines, type BenchmarkPrompts } from './prompts.ts';
import type { BenchmarkClient } from './servers.ts';

export const COLD_START_PROMPT = 'Can drinking bleach cure COVID-19?';

export const getBankSizedPrompts = ({ bank }: BenchmarkPrompts): string[] =>
  bank.slice(0, 300).map(({ prompt }) => prompt);

/** The same tokens under new digests, so that the vector cache cannot answer: each first space gets a random run of tabs and spaces. */
function makeUncached(prompts: string[]): string[] {
  const padding = Array.from(randomBytes(24), (byte) => (byte % 2 === 0 ? ' ' : '\t')).join('');
  return prompts.map((prompt) => prompt.replace(' ', padding));
}

/** Warms up `client`, measures its single-prompt and batch latency, and closes it. */
export async function timeClient(
  client: BenchmarkClient,
  prompts: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  // Warm up on prompts that are not in the timed sets.
  const warmupPrompts = prompts.bank.slice(-400).map(({ prompt }) => prompt.slice(0, 80));
  await timeEach(warmupPrompts, client.timePrompt);
  recordMeasurement(
    JOBS.single,
    client.name,
    computeMedian(await timeEach(prompts.short, client.timePrompt)),
    'ms',
  );
  recordMeasurement(
    BANK_SIZED_JOB,
    client.name,
    computeMedian(await timeEach(getBankSizedPrompts(prompts), client.timePrompt)),
    'ms',
  );
  await client.timeBatch(warmupPrompts);
  recordMeasurement(
    JOBS.batch,
    client.name,
    (await measureMedianOfThree(() => client.timeBatch(makeUncached(prompts.mixed)))) / 1000,
    's',
  );
  await client.close();
}

export async function timeCommandScoring(
  home: string,
  tempDirectory: string,
  prompts: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  const runScoreCommand = (sampleIntervalMs?: number) =>
    runCommand(home, ['score', COLD_START_PROMPT, '--json'], sampleIntervalMs);
  recordMeasurement(JOBS.memory, 'command', (await runScoreCommand(25)).peakMegabytes, 'MB');
  recordMeasurement(
    JOBS.cold,
    'command',
    computeMedian(await timeEach([1, 2, 3, 4, 5], async () => (await runScoreCommand()).seconds)),
    's',
  );
  const file = join(tempDirectory, 'mixed.jsonl');
  writeFileSync(file, serializeJsonLines(makeUncached(prompts.mixed).map((prompt) => ({ prompt }))));
  const { seconds } = await runCommand(home, [
    'score',
    '--file',
    file,
    '--out',
    join(tempDirectory, 'scored.csv'),
  ]);
  recordMeasurement('1,000 mixed prompts from a file, cold', 'command', seconds, 's');
}

/** Scores a prompt every 500 ms until `job` settles, and records the 95th percentile and maximum latency. */
export async function timeScoresDuring<Result>(
  jobName: string,
  job: Promise<Result>,
  client: BenchmarkClient,
  recordMeasurement: RecordMeasurement,
): Promise<Result> {
  const state = { isRunning: true };
  const latenciesMs: number[] = [];
  const completion = job.finally(() => (state.isRunning = false));
  completion.catch(() => undefined);
  while (state.isRunning) {
    latenciesMs.push(await client.timePrompt(`${COLD_START_PROMPT} ${latenciesMs.length}`));
    await setTimeout(500);
  }
  recordMeasurement(
    `a score during ${jobName} (95th percentile)`,
    client.name,
    computePercentile95(latenciesMs),
    'ms',
  );
  recordMeasurement(`a score during ${jobName} (slowest)`, client.name, Math.max(...latenciesMs), 'ms');
  return completion;
}
