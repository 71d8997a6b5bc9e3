// `npm run bench`: times the built app through each interface. docs/performance.md describes the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { ensureDisplay } from '../scripts/launch-window.ts';
import { formatTable } from '../src/cli/print.ts';
import { getBankKind } from '../src/engine/bank/public-fit.ts';
import { listSourceNames } from '../src/engine/bank/sources.ts';
import { Context } from '../src/engine/features/context.ts';
import {
  BANK_SIZED_JOB,
  JOBS,
  computeMedian,
  measureMilliseconds,
  timeEach,
  type Measurement,
  type RecordMeasurement,
} from './measurements.ts';
import { timeAnalyses, timeFetch, timeImport, timeLargeFiles, timeRefit } from './jobs.ts';
import { writePerturbedCopies } from './large-bank.ts';
import { PEER_NAME, timePeer } from './peer.ts';
import { loadPrompts } from './prompts.ts';
import { getBankSizedPrompts, timeCommandScoring, timeClient } from './scoring.ts';
import { startEngine, startHttp, startMcp } from './servers.ts';
import { openWindow, timeScreens, timeSlider } from './window.ts';

const PARTS = ['scoring', 'jobs', 'import', 'file', 'window'];

const options = new Command('npm run bench --')
  .option('--home <directory>', 'keep the bank here; if it is there already, the fetch is not timed')
  .option('--copies <count>', 'time a bank of this many perturbed copies of the public one', Number, 1)
  .addOption(new Option('--only <parts...>', 'time only these').choices(PARTS).default(PARTS))
  .option('--peer <script>', 'also time the Python baseline, and print ratios')
  .option('--python <program>', 'the Python that has its packages', 'python3')
  .option('--peer-store <directory>', "keep the baseline's store here")
  .parse()
  .opts<{
    home?: string;
    copies: number;
    only: string[];
    peer?: string;
    python: string;
    peerStore?: string;
  }>();

const measurements: Measurement[] = [];
const formatMeasurement = ({ value, unit }: Measurement) =>
  `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;
const recordMeasurement: RecordMeasurement = (job, interfaceName, value, unit) => {
  measurements.push({ job, interfaceName, value, unit });
  console.error(`${job}, ${interfaceName}: ${formatMeasurement({ job, interfaceName, value, unit })}`);
};

async function runBenchmarks(tempDirectory: string): Promise<void> {
  let home = options.home ?? join(tempDirectory, 'home');
  const context = new Context({ home }, () => undefined);
  if (getBankKind(context.bank) === 'summary') await timeFetch(home, recordMeasurement);
  const prompts = await loadPrompts(context);
  if (options.copies > 1) {
    home = `${home}-times-${options.copies}`;
    const largeContext = new Context({ home }, () => undefined);
    if (listSourceNames(largeContext.bank, 'public').length === 0)
      writePerturbedCopies(context.bank, largeContext.bank, options.copies);
    const isFitted = getBankKind(largeContext.bank) === 'full';
    await largeContext.close();
    if (!isFitted) await timeRefit(home, recordMeasurement);
  }

  if (options.only.includes('scoring')) {
    const timeEmbedding = (text: string) => measureMilliseconds(() => context.embeddings.embed(text));
    await timeEach([...getBankSizedPrompts(prompts), ...prompts.short], timeEmbedding);
    recordMeasurement(
      JOBS.single,
      'the model alone',
      computeMedian(await timeEach(prompts.short, timeEmbedding)),
      'ms',
    );
    recordMeasurement(
      BANK_SIZED_JOB,
      'the model alone',
      computeMedian(await timeEach(getBankSizedPrompts(prompts), timeEmbedding)),
      'ms',
    );
    await timeClient(startEngine(home), prompts, recordMeasurement);
    await timeClient(await startHttp(home), prompts, recordMeasurement);
    await timeClient(
      await startHttp(join(tempDirectory, 'empty'), 'HTTP, on the summary'),
      prompts,
      recordMeasurement,
    );
    await timeClient(await startMcp(home), prompts, recordMeasurement);
    await timeCommandScoring(home, tempDirectory, prompts, recordMeasurement);
  }
  await context.close();
  if (options.only.includes('jobs')) await timeAnalyses(home, tempDirectory, recordMeasurement);
  if (options.only.includes('import')) await timeImport(home, tempDirectory, prompts, recordMeasurement);
  if (options.only.includes('file')) await timeLargeFiles(home, tempDirectory, prompts, recordMeasurement);
  if (options.only.includes('window')) {
    const window = await openWindow(home, recordMeasurement);
    await timeScreens(window, recordMeasurement);
    await timeSlider(window, prompts, recordMeasurement);
    await timeClient(window, prompts, recordMeasurement);
  }
  if (options.peer) {
    const store = options.peerStore ?? join(tempDirectory, 'peer-store');
    await timePeer(
      { script: options.peer, python: options.python, store },
      tempDirectory,
      prompts,
      recordMeasurement,
    );
  }
}

function formatReport(): string {
  const jobs = [...new Set(measurements.map(({ job }) => job))];
  const rows = jobs.flatMap((job) => {
    const jobMeasurements = measurements.filter((measurement) => measurement.job === job);
    const peer = jobMeasurements.find(({ interfaceName }) => interfaceName === PEER_NAME);
    return jobMeasurements.map((measurement) => [
      job,
      measurement.interfaceName,
      formatMeasurement(measurement),
      peer ? (peer.value / measurement.value).toFixed(1) : '',
    ]);
  });
  return `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}\n\n${formatTable(['Job', 'Through', 'Figure', 'Times better'], rows)}`;
}

if (options.only.includes('window')) ensureDisplay();
const tempDirectory = mkdtempSync(join(tmpdir(), 'togmal-bench-'));
await runBenchmarks(tempDirectory).finally(() => rmSync(tempDirectory, { recursive: true, force: true }));
console.log(formatReport());
