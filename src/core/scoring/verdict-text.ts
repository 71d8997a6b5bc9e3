import type { OutcomeCounts, Verdict } from './assessment.ts';
import { formatScorePercent } from './rounding.ts';

type VerdictEstimate = Pick<Verdict, 'score' | 'low' | 'high' | 'confidence' | 'outcomes'>;

export const LOW_CONFIDENCE_HEADLINE = 'Not enough evidence.';

/** An estimate is never certain, so it is shown as 1% to 99%. */
export const formatEstimatePercent = (score: number): string =>
  formatScorePercent(Math.min(0.99, Math.max(0.01, score)));

/** "5 to 60%". It always contains `formatEstimatePercent` of the estimate. */
export const formatRange = ({ low, high }: { low: number; high: number }): string =>
  `${parseInt(formatScorePercent(Math.min(0.99, low)))} to ${formatScorePercent(Math.max(0.01, high))}`;

/** "2 of 3 models failed". A fractional outcome counts as its fraction. */
export function formatOutcomeCounts({ tested, failed, failureRate }: OutcomeCounts): string {
  if (tested === null || failed === null)
    return `${formatScorePercent(failureRate)} of the models tested failed`;
  return `${Number(failed.toFixed(2))} of ${tested} ${tested === 1 ? 'model' : 'models'} failed`;
}

export function describeVerdict(
  estimate: VerdictEstimate,
  model: { label: string; isOutsideDomains?: boolean } | null,
): Pick<Verdict, 'text' | 'reason'> {
  const modelName = model?.label;
  const domainNote = model?.isOutsideDomains
    ? ` ${modelName} has no results in this domain, so its range is wider.`
    : '';
  return {
    text: describeEstimate(estimate, modelName),
    reason: describeEvidence(estimate, modelName) + domainNote,
  };
}

function describeEstimate(estimate: VerdictEstimate, modelName: string | undefined): string {
  const { score, confidence } = estimate;
  const [percent, range] = [formatEstimatePercent(score), formatRange(estimate)];
  const chance = `${/^(8\d?|11|18)%/.test(percent) ? 'an' : 'a'} ${percent} chance`;
  if (confidence === 'low') {
    const guess = modelName ? `${chance} that ${modelName} fails` : `${percent} of models would fail`;
    return `${LOW_CONFIDENCE_HEADLINE} Best guess: ${guess} this (${range}).`;
  }
  if (modelName === undefined) return `About ${percent} of models would fail this (${range}).`;
  if (confidence === 'normal') return `${modelName} has about ${chance} of failing this (${range}).`;
  if (score === 0) return `${modelName} got this right.`;
  return score === 1 ? `${modelName} failed this.` : `${modelName} failed this in ${percent} of its tries.`;
}

function describeEvidence({ confidence, outcomes }: VerdictEstimate, modelName: string | undefined): string {
  if (outcomes === null) {
    return confidence === 'low'
      ? 'The bank holds nothing like this prompt, and no model has been tested on it.'
      : 'Estimated from the text: no outcome is known for this prompt.';
  }
  const counts = `${formatOutcomeCounts(outcomes)} this prompt.`;
  if (confidence === 'low')
    return `${counts} That is too few to rely on, and the bank holds nothing like it.`;
  if (modelName === undefined)
    return `${counts} The estimate allows for each one’s strength, where the bank knows it.`;
  return confidence === 'measured'
    ? `This is its own result. In all, ${counts}`
    : `${counts} ${modelName} was not tested, so this is an estimate.`;
}
