import { estimateFailureRate, fitScoreCorrection, selectAuditSample } from '../../src/core/grading/audit.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { computeMeanBy, groupBy } from '../../src/core/math/records.ts';
import { COVERAGE } from '../../src/engine/features/measure/schema.ts';
import type { LeftOutPrediction } from './left-out-predictions.ts';

const SAMPLE_SIZE = 50;
const REPEAT_COUNT = 30;
const MIN_ROW_COUNT = 150;

/** Audits each model's outcomes on each source as one file, with predictions made without that source. */
export function replayAudit(predictions: LeftOutPrediction[]) {
  const random = createSeededRandom(1);
  return Array.from(
    groupBy(predictions, ({ source }) => source),
    ([source, questions]) => {
      const outcomes = questions.flatMap(({ score, outcomes: { models, failed } }) =>
        // A fractional outcome is a rate over several attempts, of which an audit samples one.
        models.map((model, index) => ({ model, predicted: score, failed: Number(random() < failed[index]) })),
      );
      const files = [...groupBy(outcomes, ({ model }) => model).values()].filter(
        (rows) => rows.length >= MIN_ROW_COUNT,
      );
      const trials = files.flatMap((rows) => {
        const actual = computeMeanBy(rows, ({ failed }) => failed);
        const predicted = rows.map((row) => row.predicted);
        return Array.from({ length: REPEAT_COUNT }, () => {
          const sampledRows = new Set(selectAuditSample(predicted, SAMPLE_SIZE, random));
          const sample = [...sampledRows].map((row) => rows[row]);
          const failed = sample.filter((row) => row.failed === 1).length;
          const counts = { rowCount: rows.length, passed: SAMPLE_SIZE - failed, failed, ungraded: 0 };
          const { rate = NaN, low = NaN, high = NaN } = estimateFailureRate(counts, COVERAGE) ?? {};
          const correctScore = fitScoreCorrection(sample);
          const rest = rows.filter((_, row) => !sampledRows.has(row));
          return {
            textError: Math.abs(computeMeanBy(predicted, Number) - actual),
            error: Math.abs(rate - actual),
            isCovered: low <= actual && actual <= high,
            textBrier: computeMeanBy(rest, (row) => (row.predicted - row.failed) ** 2),
            correctedBrier: computeMeanBy(rest, (row) => (correctScore(row.predicted) - row.failed) ** 2),
          };
        });
      });
      const computeMean = (field: keyof (typeof trials)[number]) =>
        computeMeanBy(trials, (trial) => trial[field]);
      return {
        source,
        files: files.length,
        textError: computeMean('textError'),
        error: computeMean('error'),
        coverage: computeMean('isCovered'),
        textBrier: computeMean('textBrier'),
        correctedBrier: computeMean('correctedBrier'),
      };
    },
  ).filter(({ files }) => files > 0);
}
