import type { Corpus } from '../../core/datasets/corpus.ts';
import { createRowIndices, splitFolds, type Fold } from '../../core/datasets/folds.ts';
import { PREDICTOR_NEIGHBOR_COUNT } from '../../core/predictor/meta-features.ts';
import { listQuestionSamples } from '../../core/predictor/training.ts';
import type { Summary } from '../bank/summary-file.ts';
import { computeNeighborLists } from '../vector-index/neighbor-lists.ts';
import { fitOnFold, type TrainingContext } from './fit-predictor.ts';
import { extractGroupKeywords } from './group-keywords.ts';
import { gatherSampleVectors, readNeighborList, type NeighborsWithDomain } from './neighbor-lookup.ts';
import { clusterTopicGroups } from './topic-groups.ts';
import type { RestrictedSearch } from './unseen-sources.ts';

/** Many folds, so that the topic groups of each training split are nearly as dense as the summary's. */
const GROUP_FOLD_COUNT = 10;

/** Clusters the allowed questions, and searches their topic groups. */
export const createTopicGroupSearch =
  (corpus: Corpus): RestrictedSearch =>
  async (samples, allowedRows) => {
    const groups = await clusterTopicGroups(corpus, allowedRows);
    const lists = await computeNeighborLists(
      groups,
      { vectors: gatherSampleVectors(corpus, samples) },
      { width: PREDICTOR_NEIGHBOR_COUNT },
    );
    return Array.from(samples, (_, index) =>
      readNeighborList(lists, index, { ...groups, domains: corpus.domains }),
    );
  };

/**
 * The nearest topic groups of each sample in `fold`, indexed by sample. The clustering excludes the sample's own
 * stem group.
 */
export async function findTopicGroupNeighbors(corpus: Corpus, fold: Fold): Promise<NeighborsWithDomain[]> {
  const neighborsBySample: NeighborsWithDomain[] = [];
  for (const { train, test } of [fold, ...splitFolds(corpus, fold.train, GROUP_FOLD_COUNT, 1)]) {
    if (test.length === 0) continue;
    const samples = listQuestionSamples(corpus, test);
    const neighbors = await createTopicGroupSearch(corpus)(samples, train);
    samples.forEach((sample, index) => (neighborsBySample[sample] = neighbors[index]));
  }
  return neighborsBySample;
}

/**
 * Centroids are less similar to a prompt than questions are, so the trees, residual bins and familiarity are
 * refitted on topic groups.
 */
export async function buildSummary(
  trainingContext: TrainingContext,
  titles: ReadonlyMap<string, string>,
): Promise<Summary> {
  const { corpus } = trainingContext;
  const fullFold = { train: createRowIndices(corpus.size), test: new Int32Array(0) };
  const neighborsBySample = await findTopicGroupNeighbors(corpus, fullFold);
  const { predictor } = await fitOnFold(
    trainingContext,
    fullFold,
    (sample) => neighborsBySample[sample],
    createTopicGroupSearch(corpus),
  );
  const { members, ...groups } = await clusterTopicGroups(corpus, fullFold.train);
  return {
    groups: {
      ...groups,
      size: Int32Array.from(members, ({ length }) => length),
      words: extractGroupKeywords(corpus, members),
    },
    sources: corpus.sources.map((name, source) => {
      const difficulty = corpus.difficulty.filter((_, row) => corpus.source[row] === source);
      return {
        name,
        title: titles.get(name) ?? name,
        questions: difficulty.length,
        meanDifficulty: difficulty.reduce((a, b) => a + b) / difficulty.length,
      };
    }),
    domains: corpus.domains,
    predictor,
  };
}
