import { groupBy, buildRecord } from '../math/records.ts';
import { computeAuroc } from '../metrics/auroc.ts';
import { computeCalibrationError, computeReliabilityBins } from '../metrics/calibration.ts';
import { HARD_THRESHOLD } from '../prompts/question.ts';
import { SCORERS } from '../scoring/scorers/index.ts';
import { computeNullableMean } from '../tuning/objectives.ts';
import type { Prediction } from './prediction.ts';
import type { Evaluation, WithinSourceMetrics } from './run.ts';

function evaluateWithinSource(name: string, rows: Prediction[]): WithinSourceMetrics {
  const mostFailed = rows.map(({ failureRate }) => Number(failureRate > HARD_THRESHOLD));
  const attempts = rows.flatMap((row) => row.outcomes.models.map((model, index) => ({ row, model, index })));
  const attemptsByModel = [...groupBy(attempts, ({ model }) => model).values()];
  return {
    name,
    questions: rows.length,
    mostFailed: buildRecord(SCORERS, (scorer) =>
      computeAuroc(
        rows.map((row) => row[scorer]),
        mostFailed,
      ),
    ),
    oneModel: buildRecord([...SCORERS, 'chance'], (scorer) =>
      computeNullableMean(
        attemptsByModel.map((modelAttempts) =>
          computeAuroc(
            modelAttempts.map(({ row, index }) =>
              scorer === 'chance' ? row.outcomes.chances[index] : row[scorer],
            ),
            modelAttempts.map(({ row, index }) => row.outcomes.failed[index]),
          ),
        ),
      ),
    ),
  };
}

/** Metrics that evaluate the scores against raw model outcomes instead of fitted difficulty. */
export function computeOutcomeMetrics(
  rows: Prediction[],
): Pick<Evaluation, 'insideSources' | 'modelChances'> {
  const sources = Array.from(
    groupBy(rows, ({ source }) => source),
    ([name, sourceRows]) => evaluateWithinSource(name, sourceRows),
  ).sort((a, b) => b.questions - a.questions);
  const computeWeightedMean = (getWeight: (source: WithinSourceMetrics) => number) =>
    buildRecord(SCORERS, (scorer) => {
      const defined = sources.filter(({ mostFailed }) => mostFailed[scorer] !== null);
      const totalWeight = defined.reduce((sum, source) => sum + getWeight(source), 0);
      return totalWeight === 0
        ? null
        : defined.reduce((sum, source) => sum + getWeight(source) * (source.mostFailed[scorer] ?? 0), 0) /
            totalWeight;
    });
  const probabilities = rows.flatMap(({ outcomes }) => outcomes.chances);
  const failed = rows.flatMap(({ outcomes }) => outcomes.failed);
  return {
    insideSources: {
      sources,
      mean: computeWeightedMean(() => 1),
      weightedMean: computeWeightedMean(({ questions }) => questions),
    },
    modelChances: {
      outcomes: failed.length,
      auroc: computeAuroc(probabilities, failed),
      ece:
        failed.length === 0 ? null : computeCalibrationError(computeReliabilityBins(probabilities, failed)),
    },
  };
}
