import { createRowIndices } from '../../../core/datasets/folds.ts';
import { createSeededRandom, shuffleInPlace } from '../../../core/math/random.ts';
import { PARAMETERS } from '../../../core/scoring/parameters.ts';
import { buildTuningSample, type Sample } from '../../../core/tuning/sample.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import { loadPopulation, type PopulationOptions } from './population.ts';

/**
 * A larger partition is subsampled to this many questions, so that rescoring
 * keeps up with slider input.
 */
const MAX_LIVE_QUESTIONS = 50_000;

export interface LiveSample {
  sample: Sample;
  domains: string[];
  /** Number of questions in the partition; `sample` may be a subset. */
  questions: number;
}

/** Builds a sample of questions with their stored neighbors, enough for the maximum k. */
export async function buildLiveSample(
  context: BankAccess & DownloadAccess,
  options: PopulationOptions,
  report: ReportProgress,
): Promise<LiveSample> {
  const { population, searchAgain: searchNeighbors } = await loadPopulation(context, options, report);
  const { questions: questionCount, domains, group } = population;
  const skipped = new Set(
    shuffleInPlace(createRowIndices(questionCount), createSeededRandom(0)).subarray(MAX_LIVE_QUESTIONS),
  );
  const test = createRowIndices(group.length).filter((row) => !skipped.has(row));
  const sample = await buildTuningSample(
    population,
    [{ train: createRowIndices(questionCount), test }],
    PARAMETERS.k.max,
    searchNeighbors,
  );
  return { sample, domains, questions: questionCount };
}
