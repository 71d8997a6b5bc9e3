import { buildRecord } from '../../../core/math/records.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import { listFitCandidates } from '../../../core/suites/fit-candidates.ts';
import {
  listFitObjectives,
  type FitObjectiveName,
  type FrontierPoint,
  type SuiteFit,
} from '../../../core/suites/fit-result.ts';
import { fitSuite } from '../../../core/suites/fit.ts';
import { downsamplePoints, findParetoFrontier, screenCandidates } from '../../../core/suites/frontier.ts';
import type { CaseContent } from '../../../core/suites/suite.ts';
import { computeBankMetrics, TUNING_METRIC_NAMES } from '../../../core/tuning/bank-metrics.ts';
import { getBankKind } from '../../bank/public-fit.ts';
import type { Partition } from '../../bank/schema.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import type { AssessAccess } from '../assess/assess.ts';
import { getPreparedPrompts } from '../assess/prepared-cache.ts';
import { getGroupedLiveBank, type LiveBank } from './live.ts';

/** Each point is scored on the whole bank, which bounds how many can be measured in an interactive response. */
const MAX_FRONTIER_POINTS = 10;

const screeningCache = new WeakMap<LiveBank, number[]>();

export interface FitRequest {
  cases: CaseContent[];
  /** If omitted, the first objective for which the cases have labels. */
  objective?: FitObjectiveName;
  domains: Settings['domains'];
  /** The partition on which the cost is measured. */
  layer: Partition;
  seed: number;
}

function getScreeningAurocs(bank: LiveBank): number[] {
  const aurocs = screeningCache.get(bank) ?? screenCandidates(bank.sample);
  screeningCache.set(bank, aurocs);
  return aurocs;
}

/** Fits the shared parameters to `cases`, and measures the trade-off with the bank's AUROC if it has questions. */
export async function fitSuiteToBank(
  context: AssessAccess & DownloadAccess,
  {
    cases,
    layer: partition,
    domains,
    seed,
    objective = listFitObjectives(cases)[0] ?? 'expectations',
  }: FitRequest,
  signal?: AbortSignal,
): Promise<SuiteFit> {
  const hasQuestions = partition === 'own' || getBankKind(context.bank) === 'full';
  const prepared = await getPreparedPrompts(
    context,
    cases.map(({ prompt }) => prompt),
    signal,
  );
  const bank = hasQuestions ? await getGroupedLiveBank(context, partition) : undefined;
  const aurocs = bank && getScreeningAurocs(bank);
  const { fit, values, ranking } = fitSuite(cases, prepared, {
    objective,
    domains,
    seed,
    tieBreakers: aurocs,
  });
  if (!bank || !aurocs) return { ...fit, cost: null };

  const measureCandidate = (candidate: number): FrontierPoint => {
    const parameters = listFitCandidates()[candidate];
    const metrics = computeBankMetrics(bank.sample.truth, bank.score({ parameters, domains }));
    return {
      parameters,
      value: values[candidate],
      bank: buildRecord(TUNING_METRIC_NAMES, (name) => metrics[name]),
    };
  };
  const shortlist = downsamplePoints(
    findParetoFrontier(ranking, (candidate) => aurocs[candidate]),
    MAX_FRONTIER_POINTS,
  );
  return {
    ...fit,
    cost: {
      questions: bank.sample.truth.difficulty.length,
      defaults: measureCandidate(0),
      frontier: findParetoFrontier(shortlist.map(measureCandidate), (point) => point.bank.auroc ?? 0.5),
    },
  };
}
