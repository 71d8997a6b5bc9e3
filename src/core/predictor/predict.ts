import { computeFamiliarity } from './familiarity.ts';
import { type IntervalRequest, predictInterval } from './prediction-interval.ts';
import { type Predictor, type Estimate, clipScore } from './predictor.ts';
import { predictResidualScale } from './residual-scale.ts';
import { computeWidening } from './widening.ts';

export interface PredictOptions extends Omit<IntervalRequest, 'score' | 'spread'> {
  /** Added to the estimate: what the user's rows say that the public fit gets wrong. */
  correction?: number;
  /** The meta-features that familiarity is read from, when the user's rows are among the neighbours. */
  familiaritySignals?: Float32Array;
}

/** Turns a prompt's meta-features into its calibrated score, range and familiarity. Scoring and cross-validation both call it. */
export function predict(
  predictor: Predictor,
  { score, signals }: Pick<Estimate, 'score' | 'signals'>,
  { correction = 0, familiaritySignals = signals, ...options }: PredictOptions,
) {
  const residualScale = predictResidualScale(predictor, signals);
  const familiarity = computeFamiliarity(predictor.familiarity, { signals: familiaritySignals });
  const widening = predictor.widening ? computeWidening(predictor.widening, familiarity) : 1;
  const request: IntervalRequest = {
    ...options,
    score: clipScore(score + correction),
    // The residual scale was fitted on public rows, so it may not narrow the range of a corrected score.
    spread: widening * (correction === 0 ? residualScale : Math.max(1, residualScale)),
  };
  return {
    request,
    calibrated: predictInterval(predictor, request),
    familiarity,
  };
}
