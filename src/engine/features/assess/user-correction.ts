import { DIMENSIONS } from '../../../core/datasets/corpus.ts';
import { createRowIndices } from '../../../core/datasets/folds.ts';
import { extractTextFeatures, type PromptFeatures } from '../../../core/features/features.ts';
import { tokenizePrompt } from '../../../core/features/tokens.ts';
import { computeReachWeight, predictCorrection } from '../../../core/predictor/correction.ts';
import {
  LEVERAGE_NEIGHBOR_COUNT,
  predictHeldOutCorrection,
} from '../../../core/predictor/held-out-correction.ts';
import type { Neighbors } from '../../bank/neighbors.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';

/**
 * What the user's rows other than the prompt's own add to the public estimate. `otherNeighbors` are the nearest
 * of those rows. `promptResidual` is the training target of the prompt's own row, if the correction was fitted on one.
 */
export function computeUserCorrection(
  { userFit, questions, predictor }: Pick<BankSnapshot, 'predictor' | 'userFit' | 'questions'>,
  features: PromptFeatures,
  otherNeighbors: Neighbors | null,
  promptResidual: number | undefined,
): number {
  const correction = userFit?.correction;
  const similarity = otherNeighbors?.similarity[0] ?? 0;
  if (!correction || !otherNeighbors || computeReachWeight(correction, similarity) === 0) return 0;
  if (promptResidual === undefined) return predictCorrection(correction, features, 0, similarity);

  const neighborRows = otherNeighbors.ids
    .slice(0, LEVERAGE_NEIGHBOR_COUNT)
    .flatMap((id) => questions.getById(id) ?? [])
    .filter(({ modelsTested }) => modelsTested !== 0);
  const vectors = new Float32Array((neighborRows.length + 1) * DIMENSIONS);
  vectors.set(features.vectors);
  vectors.set(questions.getVectors(neighborRows.map(({ id }) => id)), DIMENSIONS);
  const localFeatures = {
    ...extractTextFeatures([
      features.tokenized,
      ...neighborRows.map(({ prompt }) => tokenizePrompt(prompt, predictor)),
    ]),
    vectors,
    vectorRow: createRowIndices(neighborRows.length + 1),
  };
  return predictHeldOutCorrection(correction, localFeatures, promptResidual, similarity);
}
