import { computeQuantiles } from '../src/core/math/quantile.ts';

export type Unit = 'ms' | 's' | 'MB';

/** One measurement. Lower is better. */
export interface Measurement {
  job: string;
  interfaceName: string;
  value: number;
  unit: Unit;
}

export type RecordMeasurement = (job: string, interfaceName: string, value: number, unit: Unit) => void;

/** The jobs that the Python baseline also does. */
export const JOBS = {
  single: 'one short prompt, warm (median)',
  batch: '1,000 mixed prompts, warm',
  build: 'building the bank, a question',
  cold: 'cold start to the first score',
  tune: 'nested search of 324 points',
  memory: 'peak memory for one score',
} as const;

export const BANK_SIZED_JOB = 'one bank-sized question, warm (median)';

export const computeMedian = (values: number[]): number => computeQuantiles(values, 3)[1];
export const computePercentile95 = (values: number[]): number => computeQuantiles(values, 21)[19];

export async function measureMilliseconds(runTask: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await runTask();
  return performance.now() - start;
}

/** Calls `measureDuration` on each of `items` sequentially and returns the durations. */
export async function timeEach<Item>(
  items: Item[],
  measureDuration: (item: Item) => Promise<number>,
): Promise<number[]> {
  const durations: number[] = [];
  for (const item of items) durations.push(await measureDuration(item));
  return durations;
}

export const measureMedianOfThree = async (measureDuration: () => Promise<number>): Promise<number> =>
  computeMedian(await timeEach([1, 2, 3], measureDuration));
