import type { ModelChance } from '../predictor/model-chances.ts';
import type { Verdict, VerdictBasis, Confidence, OutcomeCounts } from './assessment.ts';
import { computeCaution, type AdaptiveResult } from './caution.ts';
import { getRiskLevel } from './risk.ts';
import { describeVerdict } from './verdict-text.ts';

/** Below this familiarity a prompt is unfamiliar. */
export const UNFAMILIAR_THRESHOLD = 0.05;
/** Below this familiarity, and at or above `UNFAMILIAR_THRESHOLD`, a prompt is borderline. */
export const FAMILIAR_THRESHOLD = 0.2;
/** With outcomes of fewer models than this, the text's estimate still dominates the panel's score. */
export const MIN_MEASURED_MODEL_COUNT = 3;

/** The parameter-independent inputs of the verdict. Both estimates already include the known outcomes. */
export interface VerdictEvidence {
  calibrated: { score: number; low: number; high: number };
  familiarity: number;
  /** The model that the user selected, with its display name. */
  model: (ModelChance & { label: string }) | null;
  /** Null when no outcome is known for the prompt. */
  outcomes: OutcomeCounts | null;
}

/** The verdict's score: the selected model's failure probability, otherwise the panel's. It has no penalty. */
export const getVerdictScore = ({
  calibrated,
  model,
}: {
  calibrated: { score: number };
  model?: { failChance: number } | null;
}): number => model?.failChance ?? calibrated.score;

export function getConfidence({
  familiarity,
  model,
  outcomes,
}: Omit<VerdictEvidence, 'calibrated'>): Confidence {
  const isPanelMeasured = outcomes !== null && (outcomes.tested ?? Infinity) >= MIN_MEASURED_MODEL_COUNT;
  if (model ? model.isMeasured : isPanelMeasured) return 'measured';
  return isPanelMeasured || familiarity >= UNFAMILIAR_THRESHOLD ? 'normal' : 'low';
}

/** The level of a verdict's `score`. Clients gate on MINIMAL, so a low-confidence verdict is at least LOW. */
export function getVerdictRisk(score: number, confidence: Confidence): Verdict['risk'] {
  const risk = getRiskLevel(score);
  return confidence === 'low' && risk === 'MINIMAL' ? 'LOW' : risk;
}

function getBasis(confidence: Confidence, { model }: VerdictEvidence): VerdictBasis {
  if (confidence === 'normal') return model ? 'model' : 'calibrated';
  return confidence === 'low' ? 'caution' : 'measured';
}

/** `adaptive` affects only `caution`. */
export function computeVerdict(evidence: VerdictEvidence, adaptive: AdaptiveResult): Verdict {
  const score = getVerdictScore(evidence);
  const confidence = getConfidence(evidence);
  const { low, high } = evidence.model ?? evidence.calibrated;
  const estimate = { score, low, high, confidence, outcomes: evidence.outcomes };
  return {
    ...estimate,
    risk: getVerdictRisk(score, confidence),
    unfamiliar: confidence === 'low',
    basis: getBasis(confidence, evidence),
    caution: computeCaution(adaptive),
    ...describeVerdict(estimate, evidence.model),
  };
}
