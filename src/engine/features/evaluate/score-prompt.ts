import { scoreWithSettings } from '../../../core/evaluation/prediction.ts';
import type { RatedModel } from '../../../core/predictor/prediction-interval.ts';
import { DEFAULT_COVERAGE } from '../../../core/predictor/residual-bins.ts';
import type { Settings } from '../../../core/scoring/preset.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import { collectEvidence } from '../assess/prompt-evidence.ts';
import { buildLabels, type LabeledSet } from './labels.ts';

/** Scores `prompt` through the same code path as `assess`. */
export function scoreTestPrompt(
  snapshot: BankSnapshot,
  prompt: string,
  vector: Float32Array,
  settings: Settings,
) {
  const { nearest, domain, evidence } = collectEvidence(snapshot, prompt, vector, {
    seen: [],
    ignoresStoredOutcomes: true,
    coverage: DEFAULT_COVERAGE,
  });
  const { score, low, high } = evidence.calibrated;
  const scores = {
    ...scoreWithSettings(settings, domain, { nearest, estimate: score, familiarity: evidence.familiarity }),
    low,
    high,
  };
  return { scores, domain, evidence };
}

/**
 * A prediction without its reference baselines. `extraModels` are the test set's models that are not in the
 * public bank.
 */
export function buildPrediction(
  { predictor }: BankSnapshot,
  labels: LabeledSet,
  row: number,
  { scores, domain }: ReturnType<typeof scoreTestPrompt>,
  extraModels?: RatedModel[],
) {
  return {
    ...buildLabels(labels, row, predictor, { score: scores.calibrated, domain, extraModels }),
    ...scores,
    optionsRemoved: false,
  };
}
