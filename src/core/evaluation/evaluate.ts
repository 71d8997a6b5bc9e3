import { groupBy, computeMeanBy, buildRecord } from '../math/records.ts';
import {
  computeAveragePrecision,
  computeAurocFromCounts,
  computeFprAt95Tpr,
  countByThreshold,
} from '../metrics/auroc.ts';
import { runClusterBootstrap, computePercentileInterval } from '../metrics/bootstrap.ts';
import { computeCalibrationError, computeReliabilityBins } from '../metrics/calibration.ts';
import { computeRegressionMetrics } from '../metrics/error.ts';
import { rankScores } from '../metrics/ranking.ts';
import { HARD_THRESHOLD } from '../prompts/question.ts';
import { SCORERS, type Scorer } from '../scoring/scorers/index.ts';
import { UNFAMILIAR_THRESHOLD, getVerdictScore } from '../scoring/verdict.ts';
import { computeClassifierCurves } from './curves.ts';
import { computeOutcomeMetrics } from './outcomes.ts';
import {
  isSelected,
  LOW_SIMILARITY_THRESHOLD,
  SIMILARITY_BIN_COUNT,
  getSimilarityBin,
  type Prediction,
  SLICE_NAME_GETTERS,
} from './prediction.ts';
import {
  METRIC_NAMES,
  REFERENCES,
  type Evaluation,
  type MetricsWithIntervals,
  type Metrics,
  type Reference,
  type Slice,
  type VerdictMetrics,
} from './run.ts';

const RESAMPLE_COUNT = 200;
/** Each scorer paired with every scorer that precedes it in `SCORERS`. */
const SCORER_PAIRS = SCORERS.flatMap((of, index) => SCORERS.slice(0, index).map((minus) => [of, minus]));

const isHard = ({ difficulty }: Prediction) => difficulty > HARD_THRESHOLD;
const computeCoverage = (rows: Prediction[]) =>
  computeMeanBy(rows, ({ low, high, difficulty }) => low <= difficulty && difficulty <= high);

/** Ranks the scores of `scorer` once, so that bootstrap resamples need no further sort. */
function createScorerEvaluator(rows: Prediction[], scorer: Scorer | Reference | number[]) {
  const scores = Float32Array.from(Array.isArray(scorer) ? scorer : rows.map((row) => row[scorer]));
  const targets = Float32Array.from(rows, ({ difficulty }) => difficulty);
  const labels = Uint8Array.from(rows, (row) => Number(isHard(row)));
  const ranking = rankScores(scores);
  return {
    computePlots: () => ({
      ...computeClassifierCurves(countByThreshold(ranking, labels)),
      reliability: computeReliabilityBins(scores, targets),
    }),
    computeMetrics(weights?: Float32Array): Metrics {
      const counts = countByThreshold(ranking, labels, weights);
      return {
        auroc: computeAurocFromCounts(counts),
        aupr: computeAveragePrecision(counts),
        fpr95: computeFprAt95Tpr(counts),
        ...computeRegressionMetrics(scores, targets, weights),
        ece: computeCalibrationError(computeReliabilityBins(scores, targets, weights)),
      };
    },
  };
}

function evaluateVerdict(rows: Prediction[]): VerdictMetrics {
  const verdicts = rows.map((row) => getVerdictScore({ calibrated: { score: row.calibrated } }));
  return {
    ...createScorerEvaluator(rows, verdicts).computeMetrics(),
    coverage: computeCoverage(rows),
    meanScore: computeMeanBy(verdicts, Number),
    meanDifficulty: computeMeanBy(rows, ({ difficulty }) => difficulty),
  };
}

function evaluateSlice(kind: Slice['kind'], name: string, rows: Prediction[]): Slice {
  const metrics = buildRecord(SCORERS, (scorer) => createScorerEvaluator(rows, scorer).computeMetrics());
  const calibrated = { ...metrics.calibrated, coverage: computeCoverage(rows) };
  return {
    kind,
    name,
    questions: rows.length,
    hardShare: computeMeanBy(rows, isHard),
    ...metrics,
    calibrated,
    verdict: evaluateVerdict(rows),
  };
}

function evaluateSlices(predictions: Prediction[], rows: Prediction[]): Slice[] {
  const byField = (['source', 'task kind', 'domain', 'confidence'] as const).flatMap((kind) =>
    [...groupBy<Prediction, string>(rows, SLICE_NAME_GETTERS[kind])]
      .filter(([name]) => name !== '')
      .sort(([a], [b]) => a.localeCompare(b, 'en'))
      .map(([name, sliceRows]) => evaluateSlice(kind, name, sliceRows)),
  );
  const derivedSlices = [
    { kind: 'low similarity', name: `best below ${LOW_SIMILARITY_THRESHOLD}` },
    { kind: 'options removed', name: 'multiple choice' },
  ] as const;
  return byField.concat(
    derivedSlices.flatMap((slice) => {
      const sliceRows = predictions.filter((row) => isSelected(row, slice, 'calibrated'));
      return sliceRows.length > 0 ? [evaluateSlice(slice.kind, slice.name, sliceRows)] : [];
    }),
  );
}

/** Computes all metrics of a run. `predictions` must not be empty; `seed` seeds the bootstrap. */
export function evaluatePredictions(predictions: Prediction[], seed: number): Evaluation {
  const rows = predictions.filter(({ optionsRemoved }) => !optionsRemoved);
  const columns = [...SCORERS, ...REFERENCES];
  const evaluators = buildRecord(columns, (column) => createScorerEvaluator(rows, column));
  const computeAllMetrics = (weights?: Float32Array) =>
    buildRecord(columns, (column) => evaluators[column].computeMetrics(weights));
  const pointEstimates = computeAllMetrics();
  const resamples = runClusterBootstrap(
    rows.map(({ group }) => group),
    { resamples: RESAMPLE_COUNT, seed },
    computeAllMetrics,
  );
  const estimateWithIntervals = (
    selectMetrics: (metricsByScorer: typeof pointEstimates) => Metrics,
  ): MetricsWithIntervals => {
    const resampledMetrics = resamples.map(selectMetrics);
    return {
      ...selectMetrics(pointEstimates),
      intervals: buildRecord(METRIC_NAMES, (name) =>
        computePercentileInterval(resampledMetrics.map((metrics) => metrics[name])),
      ),
    };
  };
  const estimates = buildRecord(columns, (column) =>
    estimateWithIntervals((metricsByScorer) => metricsByScorer[column]),
  );
  const subtractNullable = (a: number | null, b: number | null) => (a === null || b === null ? null : a - b);

  return {
    questions: rows.length,
    hardShare: computeMeanBy(rows, isHard),
    unfamiliarShare: computeMeanBy(rows, ({ familiarity }) => familiarity < UNFAMILIAR_THRESHOLD),
    verdict: evaluateVerdict(rows),
    ...estimates,
    calibrated: {
      ...estimates.calibrated,
      coverage: computeCoverage(rows),
      width: computeMeanBy(rows, ({ low, high }) => high - low),
    },
    differences: SCORER_PAIRS.map(([of, minus]) => ({
      of,
      minus,
      ...estimateWithIntervals((metricsByScorer) =>
        buildRecord(METRIC_NAMES, (name) =>
          subtractNullable(metricsByScorer[of][name], metricsByScorer[minus][name]),
        ),
      ),
    })),
    ...computeOutcomeMetrics(rows),
    slices: evaluateSlices(predictions, rows),
    bySimilarity: Array.from(groupBy(rows, getSimilarityBin), ([bin, binRows]) => ({
      bin,
      low: bin / SIMILARITY_BIN_COUNT,
      high: (bin + 1) / SIMILARITY_BIN_COUNT,
      count: binRows.length,
      ...buildRecord(SCORERS, (scorer) =>
        computeMeanBy(binRows, (row) => Math.abs(row[scorer] - row.difficulty)),
      ),
    })).sort((a, b) => a.bin - b.bin),
    plots: buildRecord(SCORERS, (scorer) => evaluators[scorer].computePlots()),
  };
}
