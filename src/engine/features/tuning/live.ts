import { setImmediate } from 'node:timers/promises';
import { PARAMETER_NAMES, PARAMETERS, type ParameterName } from '../../../core/scoring/parameters.ts';
import {
  resolveDomainParameters,
  applyParameterChanges,
  type Settings,
} from '../../../core/scoring/preset.ts';
import { computeBankMetrics } from '../../../core/tuning/bank-metrics.ts';
import { OBJECTIVES, type ObjectiveName } from '../../../core/tuning/objectives.ts';
import { SampleScorer, type SampleScores } from '../../../core/tuning/sample-scorer.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { BankAccess } from '../../bank/access.ts';
import type { Partition } from '../../bank/schema.ts';
import type { DownloadAccess } from '../../datasets/access.ts';
import type { LiveSample } from './live-sample.ts';
import type { PopulationOptions } from './population.ts';
import { getTuningRevision } from './revision.ts';

export const PREPARE_JOB_TITLE = 'Preparing the Workbench';

/**
 * Fractions of a parameter's range at which the objective is evaluated. Denser at the low end, where weights and
 * k have the most effect.
 */
const CURVE_FRACTIONS = [0, 0.04, 0.1, 0.18, 0.28, 0.4, 0.52, 0.64, 0.76, 0.88, 1];

export interface LiveBank extends LiveSample {
  score(settings: Settings): SampleScores;
}

const liveBankCache = new WeakMap<
  BankAccess & DownloadAccess,
  Map<string, { revision: string; bank: Promise<LiveBank> }>
>();
/** The cache name and revision of the sample for the given population options. */
export function getLiveSampleCacheKey(
  context: BankAccess & DownloadAccess,
  { layer: partition, acrossSources, withOutside: includeOod }: PopulationOptions,
): [string, string] {
  return [
    `live-${partition}-${acrossSources ? 'sources' : 'groups'}`,
    `${getTuningRevision(context.bank, partition)}-${includeOod}`,
  ];
}

/**
 * The sample is built once, by a job. It ignores callers' abort signals, because each slider move supersedes the
 * previous call.
 */
function getLiveBank(context: BankAccess & DownloadAccess, options: PopulationOptions): Promise<LiveBank> {
  const [name, revision] = getLiveSampleCacheKey(context, options);
  const banks =
    liveBankCache.get(context) ?? new Map<string, { revision: string; bank: Promise<LiveBank> }>();
  liveBankCache.set(context, banks);
  const cached = banks.get(name);
  if (cached?.revision === revision) return cached.bank;

  async function loadLiveBank(): Promise<LiveBank> {
    const readCachedSample = () => context.cache.read(name, revision) as Promise<LiveSample | undefined>;
    const liveSample =
      (await readCachedSample()) ??
      (await context.jobs?.run('tuning.prepare', PREPARE_JOB_TITLE, options).then(readCachedSample));
    if (!liveSample) throw new TogmalError('busy', 'The bank changed while it was being read. Try again.');
    const scorer = new SampleScorer(liveSample.sample);
    return {
      ...liveSample,
      score: (settings) =>
        scorer.score(
          liveSample.domains.map((domain) => resolveDomainParameters(settings, domain)),
          liveSample.sample.domain,
        ),
    };
  }
  const bank = loadLiveBank();
  banks.set(name, { revision, bank });
  bank.catch(() => banks.delete(name));
  return bank;
}

/** Includes the OOD prompts if they are cached; never downloads them. */
export async function getGroupedLiveBank(
  context: BankAccess & DownloadAccess,
  partition: Partition,
): Promise<LiveBank> {
  const options = { layer: partition, acrossSources: false, withOutside: true };
  const [name, revision] = getLiveSampleCacheKey(context, options);
  // `hasOodPrompts` verifies the whole cache file, which is too slow to repeat on every slider move.
  if (liveBankCache.get(context)?.get(name)?.revision === revision) return getLiveBank(context, options);
  const { hasOodPrompts } = await import('../../datasets/ood/prompts.ts');
  return getLiveBank(context, { ...options, withOutside: await hasOodPrompts(context) });
}

/**
 * Metrics of the partition's questions under `settings`, each scored from neighbors outside its own group
 * (leave-one-group-out).
 */
export async function computeLiveBankMetrics(
  context: BankAccess & DownloadAccess,
  partition: Partition,
  settings: Settings,
) {
  const { sample, score, questions: questionCount } = await getGroupedLiveBank(context, partition);
  const measuredCount = sample.truth.difficulty.length;
  return {
    ...computeBankMetrics(sample.truth, score(settings)),
    questions: questionCount,
    measured: measuredCount,
    outsidePrompts: sample.rows.length - measuredCount,
  };
}

export interface CurveRequest {
  layer: Partition;
  objective: ObjectiveName;
  settings: Settings;
  /** The domain whose parameters vary, or null for the global parameters. */
  domain: string | null;
}

export type ObjectiveCurves = Record<ParameterName, { at: number; value: number | null }[]>;

/** The objective as a function of each parameter, with the others fixed. Yields to the event loop between points. */
export async function computeObjectiveCurves(
  context: BankAccess & DownloadAccess,
  request: CurveRequest,
  signal?: AbortSignal,
): Promise<ObjectiveCurves> {
  const { layer: partition, objective, settings, domain } = request;
  const { sample, score } = await (objective === 'sources'
    ? getLiveBank(context, { layer: partition, acrossSources: true, withOutside: false })
    : getGroupedLiveBank(context, partition));
  const evaluate = OBJECTIVES[objective].createEvaluator(sample.truth, 'approximate');
  const curves = {} as ObjectiveCurves;
  for (const name of PARAMETER_NAMES) {
    const { min, max, step } = PARAMETERS[name];
    curves[name] = [];
    for (const fraction of CURVE_FRACTIONS) {
      await setImmediate();
      if (signal?.aborted) throw new TogmalError('cancelled', 'Cancelled.');
      const parameterValue = min + step * Math.round((fraction * (max - min)) / step);
      curves[name].push({
        at: parameterValue,
        value: evaluate(score(applyParameterChanges(settings, domain, { [name]: parameterValue })))(),
      });
    }
  }
  return curves;
}
