// The probability that an answer is wrong, from its agreement with other models' answers.
import { groupBy } from '../math/records.ts';
import coefficients from './agreement-coefficients.json' with { type: 'json' };
import { predictDenseLogistic } from './bayesian-logistic.ts';

/** The combiner was fitted with 1 to this many other models. More are scaled down to it. */
export const MAX_OTHER_MODELS = 5;

export interface AgreementEvidence {
  answer: string | number;
  /** One answer from each other model that gave one; not empty. */
  otherAnswers: readonly (string | number)[];
  /** The number of answer options; 0 for a numeric answer. */
  optionCount: number;
}

export function buildAgreementFeatures({ answer, otherAnswers, optionCount }: AgreementEvidence): number[] {
  const rivals = [
    ...groupBy(
      otherAnswers.filter((other) => other !== answer),
      String,
    ).values(),
  ];
  const scale = Math.min(1, MAX_OTHER_MODELS / otherAnswers.length);
  const dissentCount = rivals.flat().length;
  const supportCount = otherAnswers.length - dissentCount;
  const largestRivalCount = Math.max(0, ...rivals.map(({ length }) => length));
  const chanceAgreement = optionCount === 0 ? 0 : 1 / optionCount;
  return [
    1,
    Math.log1p(scale * supportCount),
    Math.log1p(scale * dissentCount),
    Math.log1p(scale * largestRivalCount),
    chanceAgreement * Math.log1p(scale * supportCount),
  ];
}

/** `npm run replay -- agreement --write` fits the coefficients on recorded choice and numeric answers. */
export const estimateWrongProbability = (evidence: AgreementEvidence): number =>
  predictDenseLogistic(coefficients, buildAgreementFeatures(evidence));
