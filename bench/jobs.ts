import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, type CommandRun } from './command.ts';
import { JOBS, type RecordMeasurement } from './measurements.ts';
import { serializeJsonLines, type BenchmarkPrompts } from './prompts.ts';
import { COLD_START_PROMPT, timeScoresDuring } from './scoring.ts';
import { startHttp } from './servers.ts';

const SAMPLE_INTERVAL_MS = 1000;

function recordRun(
  job: string,
  { seconds, peakMegabytes }: CommandRun,
  recordMeasurement: RecordMeasurement,
): void {
  recordMeasurement(job, 'command', seconds, 's');
  recordMeasurement(`${job}: peak memory`, 'command', peakMegabytes, 'MB');
}

/** Runs the CLI with `args` while measuring the scoring latency of a warm HTTP server on the same `home`. */
async function runWithConcurrentScoring(
  jobName: string,
  home: string,
  args: string[],
  recordMeasurement: RecordMeasurement,
): Promise<CommandRun> {
  const server = await startHttp(home);
  await server.timePrompt(COLD_START_PROMPT);
  return timeScoresDuring(
    jobName,
    runCommand(home, args, SAMPLE_INTERVAL_MS),
    server,
    recordMeasurement,
  ).finally(server.close);
}

function recordSteps(
  job: string,
  { steps, seconds }: CommandRun,
  recordMeasurement: RecordMeasurement,
): void {
  const starts = [...steps];
  const secondsByStep = new Map<string, number>();
  starts.forEach(([step, start], index) => {
    // A fetch has one step for each source, such as "Embedding MMLU (3 of 28)".
    const name = step.replace(/ .* \(\d+ of \d+\).*/, ' the sources').toLowerCase();
    secondsByStep.set(name, (secondsByStep.get(name) ?? 0) + (starts.at(index + 1)?.[1] ?? seconds) - start);
  });
  for (const [name, stepSeconds] of secondsByStep)
    recordMeasurement(`${job}: ${name}`, 'command', stepSeconds, 's');
}

export async function timeFetch(home: string, recordMeasurement: RecordMeasurement): Promise<void> {
  const run = await runWithConcurrentScoring('a fetch', home, ['bank', 'fetch', '--json'], recordMeasurement);
  recordMeasurement(
    JOBS.build,
    'command',
    (1000 * run.seconds) / (JSON.parse(run.stdout) as { questions: number }).questions,
    'ms',
  );
  recordRun('bank fetch', run, recordMeasurement);
  recordSteps('bank fetch', run, recordMeasurement);
}

export async function timeRefit(home: string, recordMeasurement: RecordMeasurement): Promise<void> {
  const run = await runCommand(home, ['bank', 'refit'], SAMPLE_INTERVAL_MS);
  recordRun('bank refit', run, recordMeasurement);
  recordSteps('bank refit', run, recordMeasurement);
}

export async function timeAnalyses(
  home: string,
  tempDirectory: string,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  const search = await runWithConcurrentScoring('a search', home, ['tune'], recordMeasurement);
  recordMeasurement(JOBS.tune, 'command', search.seconds, 's');
  recordMeasurement('nested search: peak memory', 'command', search.peakMegabytes, 'MB');
  recordRun('evaluate', await runCommand(home, ['evaluate'], SAMPLE_INTERVAL_MS), recordMeasurement);
  for (const format of ['csv', 'parquet']) {
    recordRun(
      `bank export, ${format}`,
      await runCommand(home, ['bank', 'export', join(tempDirectory, `bank.${format}`)], SAMPLE_INTERVAL_MS),
      recordMeasurement,
    );
  }
}

/** Times an import of 1,000 rows, then removes them to restore the bank. */
export async function timeImport(
  home: string,
  tempDirectory: string,
  { mixed }: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  const file = join(tempDirectory, 'bench-results.jsonl');
  writeFileSync(
    file,
    serializeJsonLines(mixed.map((prompt, index) => ({ prompt, 'bench-model': index % 2 }))),
  );
  recordRun(
    'importing 1,000 rows',
    await runWithConcurrentScoring('an import', home, ['bank', 'import', file], recordMeasurement),
    recordMeasurement,
  );
  await runCommand(home, ['bank', 'remove', 'bench-results']);
}

/** Scores files of 10,000 and 100,000 prompts, to show how time and memory scale. */
export async function timeLargeFiles(
  home: string,
  tempDirectory: string,
  { short }: BenchmarkPrompts,
  recordMeasurement: RecordMeasurement,
): Promise<void> {
  for (const length of [10_000, 100_000]) {
    const file = join(tempDirectory, 'large.jsonl');
    // New texts on every run, so that the vector cache cannot answer.
    const runId = Date.now() % 10_000;
    writeFileSync(
      file,
      serializeJsonLines(
        Array.from({ length }, (_, index) => ({
          prompt: `${short[index % short.length]} (${runId}-${index})`,
        })),
      ),
    );
    const run = await runCommand(
      home,
      ['score', '--file', file, '--out', join(tempDirectory, 'large.csv')],
      SAMPLE_INTERVAL_MS,
    );
    recordRun(`scoring a file of ${length.toLocaleString('en')} short prompts`, run, recordMeasurement);
  }
}
