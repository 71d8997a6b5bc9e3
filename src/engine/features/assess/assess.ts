import { DEFAULT_COVERAGE } from '../../../core/predictor/residual-bins.ts';
import {
  formatDiagnostics,
  summarizeNeighborhood,
  computePenalties,
  sumPenalties,
} from '../../../core/scoring/adaptive.ts';
import type { Assessment, Neighbor } from '../../../core/scoring/assessment.ts';
import { PARAMETERS } from '../../../core/scoring/parameters.ts';
import {
  hasOverride,
  resolveDomainParameters,
  type Preset,
  applyOverrides,
} from '../../../core/scoring/preset.ts';
import { rateScore } from '../../../core/scoring/risk.ts';
import { mapScorers } from '../../../core/scoring/scorers/index.ts';
import { computeVerdict, UNFAMILIAR_THRESHOLD, type VerdictEvidence } from '../../../core/scoring/verdict.ts';
import type { BankAccess } from '../../bank/access.ts';
import { resolveDomainName, resolveModelName } from '../../bank/names.ts';
import type { Neighbors } from '../../bank/neighbors.ts';
import { getBankSnapshot, type BankSnapshot } from '../../bank/snapshot.ts';
import { getTopicGroup } from '../../bank/summary-partition.ts';
import type { Embedding } from '../../encoders/embedder.ts';
import type { Context } from '../context.ts';
import { getPresetByName } from '../presets/store.ts';
import { collectEvidence, type PromptEvidence, type EvidenceQuery } from './prompt-evidence.ts';
import type { AssessInput, ScoringOptions } from './request.ts';

export type AssessAccess = BankAccess & Pick<Context, 'workspace' | 'embeddings'>;

/** Scoring options whose preset, domain and model names are resolved against the bank and the workspace. */
interface ResolvedScoringOptions extends EvidenceQuery {
  snapshot: BankSnapshot;
  preset: Preset;
  overrides: ScoringOptions['parameters'];
}

async function resolveScoringOptions(
  context: AssessAccess,
  options: ScoringOptions & Partial<AssessInput>,
): Promise<ResolvedScoringOptions> {
  const snapshot = await getBankSnapshot(context);
  const { domain, model, coverage, seen: observed = [] } = options;
  return {
    snapshot,
    preset: getPresetByName(context.workspace, options.preset),
    overrides: options.parameters,
    domain: domain === undefined ? undefined : resolveDomainName(snapshot, domain),
    model: model === undefined ? undefined : resolveModelName(snapshot, model),
    seen: observed.map(({ model: name, passed, allowUnknown }) => ({
      model: allowUnknown ? snapshot.canonicalizeModelName(name) : resolveModelName(snapshot, name),
      passed,
    })),
    coverage,
  };
}

export async function assessPrompt(context: AssessAccess, input: AssessInput): Promise<Assessment> {
  // On a cold start, the vector index and the embedding model load concurrently.
  const [scoring, embedding] = await Promise.all([
    resolveScoringOptions(context, input),
    context.embeddings.embed(input.prompt),
  ]);
  const promptEvidence = collectEvidence(scoring.snapshot, input.prompt, embedding.vector, scoring);
  return {
    ...buildAssessment(scoring, input.prompt, embedding, promptEvidence),
    ...promptEvidence.computeDetails(input.allModels),
  };
}

/** Yields an assessment for each of `prompts`, in order. Embedding runs on all cores. */
export async function* assessPrompts(
  context: AssessAccess,
  prompts: readonly string[],
  options: ScoringOptions,
  writesCache = true,
): AsyncGenerator<Assessment> {
  const scoring = await resolveScoringOptions(context, options);
  let index = 0;
  for await (const embedding of context.embeddings.embedEach(prompts, writesCache)) {
    const prompt = prompts[index++];
    yield buildAssessment(
      scoring,
      prompt,
      embedding,
      collectEvidence(scoring.snapshot, prompt, embedding.vector, scoring),
    );
  }
}

export interface PreparedPrompt {
  /** The nearest `PARAMETERS.k.max` neighbors. */
  nearest: Pick<Neighbors, 'ids' | 'similarity' | 'difficulty'>;
  domain: string;
  evidence: VerdictEvidence;
}

export async function* preparePrompts(
  context: AssessAccess,
  prompts: readonly string[],
): AsyncGenerator<PreparedPrompt> {
  const snapshot = await getBankSnapshot(context);
  const query = { coverage: DEFAULT_COVERAGE, seen: [] };
  let index = 0;
  for await (const { vector } of context.embeddings.embedEach(prompts)) {
    const { nearest, domain, evidence } = collectEvidence(snapshot, prompts[index++], vector, query);
    const takeMaxK = (values: number[]) => values.slice(0, PARAMETERS.k.max);
    yield {
      nearest: {
        ids: takeMaxK(nearest.ids),
        similarity: takeMaxK(nearest.similarity),
        difficulty: takeMaxK(nearest.difficulty),
      },
      domain,
      evidence,
    };
  }
}

function buildAssessment(
  scoring: ResolvedScoringOptions,
  prompt: string,
  { truncated }: Embedding,
  { nearest, domain, evidence, taskKinds }: PromptEvidence,
): Assessment {
  const { snapshot, preset, overrides, coverage } = scoring;
  const { parameters, isModified } = applyOverrides(resolveDomainParameters(preset, domain), overrides);
  const neighborhood = summarizeNeighborhood(nearest, parameters.k);
  const penalties = computePenalties(neighborhood, parameters);
  const { score: estimate, low, high } = evidence.calibrated;
  const scorerInput = { nearest, neighborhood, parameters, estimate, familiarity: evidence.familiarity };
  const scores = mapScorers((scorer) => rateScore(scorer.score(scorerInput)));
  return {
    prompt,
    truncated,
    verdict: computeVerdict(evidence, {
      baseline: scores.baseline.score,
      adaptive: scores.adaptive.score,
      penalties,
    }),
    familiarity: evidence.familiarity,
    ...scores,
    adaptive: { ...scores.adaptive, penalty: sumPenalties(penalties), penalties },
    calibrated: { ...scores.calibrated, low, high, coverage },
    similarity: { max: neighborhood.max, mean: neighborhood.mean, variance: neighborhood.variance },
    neighbors: nearest.ids.slice(0, parameters.k).map((_, rank) => buildNeighbor(snapshot, nearest, rank)),
    taskKinds: evidence.familiarity < UNFAMILIAR_THRESHOLD ? [] : taskKinds,
    domain,
    preset: {
      name: preset.name,
      override: hasOverride(preset, domain) ? domain : null,
      modified: isModified,
    },
    parameters,
    bank: snapshot.kind,
    diagnostics: formatDiagnostics(neighborhood, parameters),
  };
}

function buildNeighbor(snapshot: BankSnapshot, nearest: Neighbors, rank: number): Neighbor {
  const id = nearest.ids[rank];
  const group = getTopicGroup(snapshot, id);
  const question = group ? undefined : snapshot.questions.getById(id);
  return {
    id,
    // Another process may have removed the question since the snapshot was taken.
    text: group?.label ?? question?.prompt ?? '(removed from the bank)',
    source: group?.source ?? question?.source ?? '',
    domain: nearest.domain[rank],
    similarity: nearest.similarity[rank],
    difficulty: nearest.difficulty[rank],
    isGuess: question?.modelsTested === 0,
    isOwn: question?.layer === 'own',
  };
}
