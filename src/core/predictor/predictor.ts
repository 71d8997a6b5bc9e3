import type { NearestNeighbors } from '../datasets/corpus.ts';
import { predictEnsemble, type TreeEnsemble } from '../estimators/gradient-boosting.ts';
import type { PromptFeatures, Features } from '../features/features.ts';
import type { FeatureVersioned } from '../features/tokens.ts';
import type { TaskKindTotals } from '../prompts/task-kind.ts';
import { type EverydayModel, type EverydayPrediction, predictEveryday } from './everyday.ts';
import type { FamiliarityScale } from './familiarity.ts';
import {
  META_FEATURE,
  META_FEATURE_COUNT,
  writeNeighborMetaFeatures,
  writeTextMetaFeatures,
  type TextModel,
} from './meta-features.ts';
import type { ModelPanel } from './prediction-interval.ts';
import { recalibrateScore, type Recalibration } from './recalibration.ts';
import type { ResidualBins } from './residual-bins.ts';
import type { Widening } from './widening.ts';

/** The stacked model that maps a prompt's features and neighbors to a score. */
export interface Estimator extends TextModel, FeatureVersioned {
  /** Gradient-boosted trees, fitted to the residuals of the blend of ridge and nearest neighbors. */
  trees: TreeEnsemble;
  recalibration: Recalibration;
  /** Mean of each meta-feature over the questions: the reference point for explanations. */
  meanSignals: Float32Array;
  /** Absent from a fit of version 1, and from a bank that is not on the reference panel's scale. */
  everyday?: EverydayModel;
}

/** All parameters fitted on a bank, as serializable data. */
export interface Predictor extends Estimator, ModelPanel {
  bands: ResidualBins;
  spreadTrees: TreeEnsemble;
  familiarity: FamiliarityScale;
  widening?: Widening;
  taskKinds?: TaskKindTotals[];
}

export interface Estimate {
  score: number;
  /** The score that the bank's questions alone give. `score` mixes it with `everyday`. */
  bankScore: number;
  everyday: EverydayPrediction;
  /** Meta-features, indexed by `META_FEATURE`; the input to familiarity and explanations. */
  signals: Float32Array;
}

/** Clamps `score` to [0.02, 0.98], because neither failure nor success of every model is ever certain. */
export const clipScore = (score: number): number => Math.min(0.98, Math.max(0.02, score));

export const finalizeScore = (recalibration: Recalibration, rawScore: number): number =>
  clipScore(recalibrateScore(recalibration, rawScore));

/** `metaFeatures` must be those of `row` of `features`. */
export function predictFromMetaFeatures(
  estimator: Estimator,
  metaFeatures: Float32Array,
  features: Features,
  row: number,
): Estimate {
  const { trees, recalibration } = estimator;
  const bankScore = finalizeScore(
    recalibration,
    metaFeatures[META_FEATURE.blend] + predictEnsemble(trees, metaFeatures),
  );
  const everyday = predictEveryday(estimator, features, row);
  const score = clipScore(bankScore + everyday.weight * (everyday.score - bankScore));
  return { score, bankScore, everyday, signals: metaFeatures };
}

/**
 * Predicts the calibrated score. `nearest` should have `PREDICTOR_NEIGHBOR_COUNT` neighbors, but any number is
 * accepted.
 */
export function predictScore(
  estimator: Estimator,
  features: PromptFeatures,
  nearest: NearestNeighbors,
): Estimate {
  const metaFeatures = new Float32Array(META_FEATURE_COUNT);
  writeNeighborMetaFeatures(metaFeatures, nearest, estimator.intercept);
  writeTextMetaFeatures(metaFeatures, estimator, features, 0);
  return predictFromMetaFeatures(estimator, metaFeatures, features, 0);
}
