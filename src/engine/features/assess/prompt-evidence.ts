import { extractPromptFeatures } from '../../../core/features/features.ts';
import { REFERENCE_PANEL, hasReferenceModel } from '../../../core/irt/reference-panel.ts';
import { explainPrediction, type Explanation } from '../../../core/predictor/explain.ts';
import { PREDICTOR_NEIGHBOR_COUNT } from '../../../core/predictor/meta-features.ts';
import { predictModelChances, type ModelChance } from '../../../core/predictor/model-chances.ts';
import { predict } from '../../../core/predictor/predict.ts';
import {
  type IntervalRequest,
  type ObservedOutcome,
  predictInterval,
  listModels,
} from '../../../core/predictor/prediction-interval.ts';
import { predictScore } from '../../../core/predictor/predictor.ts';
import type { Assessment } from '../../../core/scoring/assessment.ts';
import { PARAMETERS } from '../../../core/scoring/parameters.ts';
import { type TaskKindMatch, matchTaskKinds } from '../../../core/scoring/task-kinds.ts';
import type { VerdictEvidence } from '../../../core/scoring/verdict.ts';
import {
  inferDomain,
  mergeNeighbors,
  findNearestNeighbors,
  searchPartition,
  type Neighbors,
  excludeNeighbors,
} from '../../bank/neighbors.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import { mergeKnownOutcomes, poolUnratedOutcomes } from './known-outcomes.ts';
import { getTaskKindRecords } from './task-kind-records.ts';
import { computeUserCorrection } from './user-correction.ts';

/** The request options that affect the evidence. Domain and model names are canonical. */
export interface EvidenceQuery {
  domain?: string;
  model?: string;
  seen: ObservedOutcome[];
  coverage: number;
  /** Ignores the outcomes that the bank has for the prompt, so that an evaluation does not see its labels. */
  ignoresStoredOutcomes?: boolean;
}

/** The bank's evidence for a prompt, independent of the scoring parameters. */
export interface PromptEvidence {
  /** At least `PARAMETERS.k.max` neighbors, restricted to `query.domain` if it is set. */
  nearest: Neighbors;
  domain: string;
  evidence: VerdictEvidence;
  taskKinds: TaskKindMatch[];
  /** The failure probabilities of the models that `isListed` accepts, in descending order of ability. */
  predictChances: (isListed: (name: string) => boolean) => ModelChance[];
  computeDetails(listsAllModels: boolean): Required<Pick<Assessment, 'models' | 'explanation'>>;
}

export function collectEvidence(
  snapshot: BankSnapshot,
  prompt: string,
  vector: Float32Array,
  query: EvidenceQuery,
): PromptEvidence {
  const { predictor, userPartition, userFit, questions } = snapshot;
  const promptRows = questions.listPromptRows(questions.resolveIdentity(prompt));
  const known = mergeKnownOutcomes(query.ignoresStoredOutcomes ? [] : promptRows, query.seen);

  const publicNeighbors = searchPartition(snapshot.publicPartition, vector, PREDICTOR_NEIGHBOR_COUNT);
  const userNeighbors = userPartition && searchPartition(userPartition, vector, PREDICTOR_NEIGHBOR_COUNT + 1);
  const displayedNeighbors =
    snapshot.displayedPartition === snapshot.publicPartition
      ? publicNeighbors
      : searchPartition(snapshot.displayedPartition, vector, PREDICTOR_NEIGHBOR_COUNT);
  const mergedNeighbors = mergeNeighbors(displayedNeighbors, userNeighbors, PREDICTOR_NEIGHBOR_COUNT);
  // The prompt's own user row counts once, as outcomes. So the text's estimate, its familiarity and the domain
  // of its range exclude that row, and do not change when marked outcomes are saved.
  const promptRowIds = promptRows.map(({ id }) => id);
  const otherUserNeighbors =
    userNeighbors && excludeNeighbors(userNeighbors, promptRowIds, PREDICTOR_NEIGHBOR_COUNT);
  const otherNeighbors = mergeNeighbors(publicNeighbors, otherUserNeighbors, PREDICTOR_NEIGHBOR_COUNT);
  const trainingRow = promptRows.find(
    ({ id, modelsTested }) => modelsTested !== 0 && userNeighbors?.ids.includes(id),
  );

  // The predictor was calibrated on unfiltered public neighbors, so it receives only `publicNeighbors`.
  const features = extractPromptFeatures({ prompt, vector }, predictor);
  const publicEstimate = predictScore(predictor, features, publicNeighbors);
  const promptResidual = trainingRow && trainingRow.difficulty - publicEstimate.score;
  const { request: textRequest, familiarity } = predict(predictor, publicEstimate, {
    correction: computeUserCorrection(snapshot, features, otherUserNeighbors, promptResidual),
    domain: query.domain ?? inferDomain(otherNeighbors),
    coverage: query.coverage,
    extraModels: userFit?.models,
    familiaritySignals: otherUserNeighbors
      ? predictScore(predictor, features, otherNeighbors).signals
      : undefined,
  });
  const { outcomes, storedPrior } = known;
  const request: IntervalRequest = {
    ...textRequest,
    outcomes,
    unnamedOutcomes: poolUnratedOutcomes(known, snapshot.models),
    ...(storedPrior && { score: storedPrior.score, priorOutcomes: storedPrior.outcomes, spread: 1 }),
  };
  const calibrated = predictInterval(predictor, request);
  const predictChances = (isListed: (name: string) => boolean) => {
    const models = listModels(predictor, request).filter(({ name }) => isListed(name));
    return predictModelChances(
      predictor,
      request,
      calibrated,
      models.sort((a, b) => b.ability - a.ability),
    );
  };

  const selectedModel = snapshot.models.find(({ name }) => name === query.model);

  return {
    nearest:
      query.domain === undefined
        ? mergedNeighbors
        : findNearestNeighbors(snapshot, vector, PARAMETERS.k.max, query.domain),
    domain: query.domain ?? inferDomain(mergedNeighbors),
    taskKinds: matchTaskKinds(otherNeighbors, getTaskKindRecords(snapshot)),
    evidence: {
      calibrated,
      familiarity,
      model: selectedModel
        ? { ...predictChances((name) => name === selectedModel.name)[0], label: selectedModel.label }
        : null,
      outcomes: known.counts,
    },
    predictChances,
    computeDetails(listsAllModels) {
      const explanation = explainPrediction(predictor, features, publicEstimate);
      const adjustments: Explanation['parts'] = [
        { name: 'your data', effect: textRequest.score - publicEstimate.score },
        { name: 'seen outcomes', effect: calibrated.score - textRequest.score },
      ];
      explanation.parts.push(...adjustments.filter(({ effect }) => effect !== 0));
      const userModelNames = userFit?.models.map(({ name }) => name) ?? [];
      const listedNames = new Set([
        ...REFERENCE_PANEL.keys(),
        ...userModelNames,
        ...known.originsByModel.keys(),
        query.model,
      ]);
      // A bank without a reference model is its own panel.
      const isUnfiltered = listsAllModels || !hasReferenceModel(predictor.models.map(({ name }) => name));
      const models = predictChances((name) => isUnfiltered || listedNames.has(name)).map((chance) =>
        chance.isMeasured ? { ...chance, outcomes: known.originsByModel.get(chance.name) } : chance,
      );
      return { models, explanation };
    },
  };
}
