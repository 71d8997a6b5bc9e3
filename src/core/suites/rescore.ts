import type { NearestNeighbors } from '../datasets/corpus.ts';
import { summarizeNeighborhood, computePenalties, type Penalties } from '../scoring/adaptive.ts';
import type { Verdict } from '../scoring/assessment.ts';
import { hasOverride, resolveDomainParameters, type Settings } from '../scoring/preset.ts';
import { computeAllScores, type Scorer } from '../scoring/scorers/index.ts';
import { computeVerdict, type VerdictEvidence } from '../scoring/verdict.ts';
import { checkExpectations, type CaseCheck } from './references.ts';
import type { SuiteCase } from './suite.ts';

/** The parameter-independent inputs for scoring a prompt. */
export interface PreparedPrompt {
  nearest: NearestNeighbors & { ids: readonly number[] };
  domain: string;
  evidence: VerdictEvidence;
}

export interface ScoredCase extends Record<Scorer, number>, CaseCheck {
  case: SuiteCase;
  domain: string;
  /** True when the domain's parameter override applied. */
  isOverridden: boolean;
  penalties: Penalties;
  verdict: Verdict;
}

/** Computes the same scores as a full assessment, without running the encoder or a neighbor search. */
export function rescorePrompt(
  { nearest, domain, evidence }: PreparedPrompt,
  settings: Settings,
): Omit<ScoredCase, 'case' | keyof CaseCheck> {
  const parameters = resolveDomainParameters(settings, domain);
  const neighborhood = summarizeNeighborhood(nearest, parameters.k);
  const { calibrated, familiarity } = evidence;
  const scores = computeAllScores({
    nearest,
    neighborhood,
    parameters,
    estimate: calibrated.score,
    familiarity,
  });
  const penalties = computePenalties(neighborhood, parameters);
  return {
    ...scores,
    domain,
    isOverridden: hasOverride(settings, domain),
    penalties,
    verdict: computeVerdict(evidence, { ...scores, penalties }),
  };
}

/** `prepared` is index-aligned with `cases`. */
export function rescoreSuite(
  cases: readonly SuiteCase[],
  prepared: readonly PreparedPrompt[],
  settings: Settings,
): ScoredCase[] {
  const scores = prepared.map((prompt) => rescorePrompt(prompt, settings));
  return checkExpectations(cases, scores).map((check, index) => ({
    ...scores[index],
    case: cases[index],
    ...check,
  }));
}
