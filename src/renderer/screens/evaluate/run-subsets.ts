import { SLICE_NAME_GETTERS } from '../../../core/evaluation/prediction.ts';
import type { Run } from '../../../core/evaluation/run.ts';
import { CALIBRATION_BIN_COUNT } from '../../../core/metrics/calibration.ts';
import type { Scorer } from '../../../core/scoring/scorers/index.ts';
import type { OperationInput } from '../../../engine/api/operations.ts';
import { formatScore } from '../../text/format.ts';
import { formatSliceName } from './run-text.ts';

/** A subset of a run's questions: a slice, or a bin of one of its plots. */
export interface RunSubset {
  label: string;
  selection: OperationInput<'runs.questions'>['selection'];
}

export const ALL_QUESTIONS: RunSubset = { label: 'All questions', selection: { kind: 'all' } };

const formatRange = (low: number, high: number) => `${formatScore(low)} to ${formatScore(high)}`;

/** Each list is index-aligned with `run.slices` or with the points of the corresponding plot. */
export function listRunSubsets(
  run: Run,
  scorer: Scorer,
): Record<'slices' | 'reliability' | 'similarity', RunSubset[]> {
  return {
    slices: run.slices.map((slice) => ({
      label:
        slice.kind in SLICE_NAME_GETTERS && slice.kind !== 'confidence'
          ? `The ${slice.kind} ${slice.name}`
          : formatSliceName(slice),
      selection: { kind: slice.kind, name: slice.name },
    })),
    reliability: run.plots[scorer].reliability.map(({ bin }) => ({
      label: `Scored ${formatRange(bin / CALIBRATION_BIN_COUNT, (bin + 1) / CALIBRATION_BIN_COUNT)}`,
      selection: { kind: 'reliability', bin },
    })),
    similarity: run.bySimilarity.map(({ bin, low, high }) => ({
      label: `Best similarity ${formatRange(low, high)}`,
      selection: { kind: 'similarity', bin },
    })),
  };
}
