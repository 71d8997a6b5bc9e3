import { predictEnsemble } from '../estimators/gradient-boosting.ts';
import type { PromptFeatures } from '../features/features.ts';
import { NGRAM_BLOCKS, forEachNgram } from '../features/ngrams.ts';
import { computeBlockScale, SUBLINEAR_TF } from '../features/scaling.ts';
import { type EverydayPrediction, toEverydayColumn } from './everyday.ts';
import { RIDGE_BLEND_WEIGHT, META_FEATURE, META_FEATURE_COUNT } from './meta-features.ts';
import type { Estimate, Estimator } from './predictor.ts';

/** Additive attribution of the calibrated score: `base` plus the `effect` of every part equals the score. */
export interface Explanation {
  /** The mean score over bank questions. */
  base: number;
  parts: {
    name: 'topic' | 'wording' | 'shape' | 'neighbours' | 'everyday prompts' | 'your data' | 'seen outcomes';
    effect: number;
  }[];
  /** The word unigrams and bigrams with the largest absolute effect, in descending order. */
  words: { word: string; effect: number }[];
}

const MAX_EXPLAINED_WORDS = 8;
/** Punctuation n-grams contribute to the n-gram effect, but are not informative enough to list. */
const PUNCTUATION = /\p{P}/u;

export function explainPrediction(
  estimator: Estimator,
  features: PromptFeatures,
  { score, bankScore, everyday, signals: metaFeatures }: Estimate,
): Explanation {
  const { trees, meanSignals: metaFeatureMeans } = estimator;
  const treeEffects = new Float64Array(META_FEATURE_COUNT);
  predictEnsemble(trees, metaFeatures, treeEffects);
  const sumTreeEffects = (start: number, end?: number) =>
    treeEffects.subarray(start, end).reduce((sum, effect) => sum + effect, 0);
  const computeEffect = (featureIndex: number, weight: number) =>
    weight * (metaFeatures[featureIndex] - metaFeatureMeans[featureIndex]) + treeEffects[featureIndex];
  const parts: Explanation['parts'] = [
    { name: 'topic', effect: computeEffect(META_FEATURE.embedding, RIDGE_BLEND_WEIGHT) },
    {
      name: 'wording',
      effect: computeEffect(META_FEATURE.ngram, RIDGE_BLEND_WEIGHT) + treeEffects[META_FEATURE.meanIdf],
    },
    {
      name: 'shape',
      effect:
        computeEffect(META_FEATURE.surface, RIDGE_BLEND_WEIGHT) +
        sumTreeEffects(META_FEATURE.surfaceOffset, META_FEATURE.sourceMean),
    },
    {
      name: 'neighbours',
      effect:
        computeEffect(META_FEATURE.weightedMean, 1 - RIDGE_BLEND_WEIGHT) +
        sumTreeEffects(META_FEATURE.sharpWeightedMean, META_FEATURE.surfaceOffset),
    },
  ];

  // Distribute the trees' effect on the blend feature, and the recalibration, in proportion to each part's
  // absolute effect.
  const base = metaFeatureMeans[META_FEATURE.blend];
  const unattributed = parts.reduce((remainder, { effect }) => remainder - effect, bankScore - base);
  const totalMagnitude = parts.reduce((sum, { effect }) => sum + Math.abs(effect), 0);
  for (const part of parts)
    part.effect +=
      unattributed * (totalMagnitude > 0 ? Math.abs(part.effect) / totalMagnitude : 1 / parts.length);
  if (everyday.weight > 0) {
    for (const part of parts) part.effect *= 1 - everyday.weight;
    parts.push({
      name: 'everyday prompts',
      effect: score - base - (1 - everyday.weight) * (bankScore - base),
    });
  }
  return { base, parts, words: findTopWordEffects(estimator, features, everyday) };
}

function findTopWordEffects(
  { scaling, weights, everyday: everydayModel }: Estimator,
  features: PromptFeatures,
  everyday: EverydayPrediction,
): Explanation['words'] {
  const { start, columns, counts, tokenized } = features;
  const effects = new Map<string, number>();
  NGRAM_BLOCKS.forEach((_, block) => {
    const words = new Map<number, string>();
    forEachNgram(tokenized, block, (column, passage, from, to) => {
      if (passage) words.set(column, passage.tokens.slice(from, to).join(' '));
    });
    const scale = (1 - everyday.weight) * RIDGE_BLEND_WEIGHT * computeBlockScale(scaling, features, 0, block);
    // The logistic regression is linearized at its prediction. Of the word blocks, it reads only the first.
    const everydayScale =
      block === 0 ? (everyday.weight * everyday.score * (1 - everyday.score)) / Math.sqrt(start[1]) : 0;
    for (let index = start[block]; index < start[block + 1]; index++) {
      const word = words.get(columns[index]);
      if (word)
        effects.set(
          word,
          (effects.get(word) ?? 0) +
            scale * SUBLINEAR_TF[counts[index]] * weights[columns[index]] +
            everydayScale * (everydayModel?.difficulty[toEverydayColumn(columns[index])] ?? 0),
        );
    }
  });
  return Array.from(effects, ([word, effect]) => ({ word, effect }))
    .filter(({ word, effect }) => effect !== 0 && !PUNCTUATION.test(word))
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, MAX_EXPLAINED_WORDS);
}
