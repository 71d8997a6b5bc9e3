import type { Assessment } from '../../../core/scoring/assessment.ts';
import { formatScore } from '../../text/format.ts';
import { PENALTIES } from '../../text/penalties.ts';

export interface PenaltyDetail {
  label: string;
  color: string;
  amount: number;
  /** Why the penalty does or does not apply, with this prompt's similarity statistic and the threshold. */
  explanation: string;
}

export function describePenalties({
  adaptive: { penalties },
  similarity,
  parameters,
}: Assessment): PenaltyDetail[] {
  const formatComparison = (value: number, threshold: number, digits = 2) =>
    `${formatScore(value, digits)}, ${value < threshold ? 'below' : 'not below'} ${formatScore(threshold, digits)}`;
  return [
    {
      ...PENALTIES.lowSimilarity,
      amount: penalties.lowSimilarity,
      explanation: `The best similarity is ${formatComparison(similarity.max, parameters.similarityThreshold)}.`,
    },
    {
      ...PENALTIES.variance,
      amount: penalties.variance,
      explanation: `The similarities’ variance is ${formatComparison(similarity.variance, parameters.varianceThreshold, 3)}.`,
    },
    {
      ...PENALTIES.lowAverage,
      amount: penalties.lowAverage,
      explanation: `The mean similarity is ${formatComparison(similarity.mean, parameters.lowAvgThreshold)}.`,
    },
  ];
}
