import { crc32 } from 'node:zlib';
import type { Predictor } from '../../core/predictor/predictor.ts';
import type { TaskKind } from '../../core/prompts/task-kind.ts';
import type { BankKind } from '../../core/scoring/assessment.ts';
import { viewAsBuffer } from '../storage/bytes.ts';
import { createExactIndex } from '../vector-index/exact.ts';
import type { SearchPartition } from './partition-index.ts';
import { readSummary } from './summary-file.ts';

/** A cluster of about ten similar questions from one source. In the summary, it counts as one neighbor. */
export interface TopicGroup {
  /** Negative, so it never collides with a question id. */
  id: number;
  /** "12 MMLU-Pro physics questions: oscillator, energy, quantum" */
  label: string;
  source: string;
  domain: string;
  kind: TaskKind | null;
  size: number;
  difficulty: number;
}

/** The public partition and its predictor: either the full questions or their summary. */
export interface PublicBankState {
  kind: BankKind;
  /** Revision of the public fit, or of the summary. */
  publicRevision: string;
  predictor: Predictor;
  publicPartition: SearchPartition;
  /** Empty on the full bank. */
  groups: TopicGroup[];
}

export const getTopicGroup = ({ groups }: PublicBankState, id: number): TopicGroup | undefined =>
  groups[-1 - id];

export function openSummaryPartition(): PublicBankState {
  const { groups: columns, sources, domains, predictor } = readSummary();

  const groups = Array.from(columns.size, (size, row): TopicGroup => {
    const [source, domain, words] = [
      sources[columns.source[row]].name,
      domains[columns.domain[row]],
      columns.words[row],
    ];
    const label = `${size} ${sources[columns.source[row]].title} ${domain} question${size === 1 ? '' : 's'}${words.length > 0 ? `: ${words.join(', ')}` : ''}`;
    return {
      id: -1 - row,
      label,
      source,
      domain,
      kind: columns.kind[row],
      size,
      difficulty: columns.difficulty[row],
    };
  });
  return {
    kind: 'summary',
    publicRevision: `summary-${crc32(viewAsBuffer(predictor.weights), crc32(viewAsBuffer(columns.difficulty))).toString(16)}`,
    predictor,
    groups,
    publicPartition: {
      ids: groups.map(({ id }) => id),
      difficulty: columns.difficulty,
      domain: groups.map(({ domain }) => domain),
      kind: columns.kind,
      index: createExactIndex(columns.vectors),
    },
  };
}
