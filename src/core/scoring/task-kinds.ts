import type { TaskKind, TaskKindTotals } from '../prompts/task-kind.ts';
import { formatScorePercent } from './rounding.ts';

export interface TaskKindRecord extends TaskKindTotals {
  /** True when a language model graded the answers to some of these questions. */
  isJudged: boolean;
}

export interface TaskKindMatch extends TaskKindRecord {
  /** The kind's fraction of the nearest questions' total similarity. */
  share: number;
}

const VOTER_COUNT = 10;
/** A less similar neighbor is only the nearest of many unrelated questions. */
const MIN_SIMILARITY = 0.3;
const MIN_NEIGHBOR_FRACTION = 0.25;

/** The task kinds that a prompt resembles, by a similarity-weighted vote of `nearest`, largest share first. */
export function matchTaskKinds(
  nearest: { similarity: readonly number[]; kind: readonly (TaskKind | null)[] },
  records: readonly TaskKindRecord[],
): TaskKindMatch[] {
  const similarities = nearest.similarity.slice(0, VOTER_COUNT);
  const total = similarities.reduce((sum, similarity) => sum + similarity, 0);
  const computeNeighborFraction = (kind: TaskKind) =>
    similarities.reduce(
      (sum, similarity, rank) =>
        sum + (nearest.kind[rank] === kind && similarity >= MIN_SIMILARITY ? similarity : 0),
      0,
    ) / total;
  return records
    .map((record) => ({ ...record, share: computeNeighborFraction(record.kind) }))
    .filter(({ share }) => share >= MIN_NEIGHBOR_FRACTION)
    .sort((a, b) => b.share - a.share);
}

/** "41% failure rate on 200 questions, some or all graded by a judge model". */
export const describeTaskKind = ({ meanDifficulty, questions, isJudged }: TaskKindRecord): string =>
  `${formatScorePercent(meanDifficulty)} failure rate on ${questions.toLocaleString('en')} questions${isJudged ? ', some or all graded by a judge model' : ''}`;
