import type { Corpus } from '../../core/datasets/corpus.ts';
import { groupBy, computeMeanBy } from '../../core/math/records.ts';
import type { RatedModel } from '../../core/predictor/prediction-interval.ts';
import { type TaskKindTotals, TASK_KINDS } from '../../core/prompts/task-kind.ts';

/** For each model of `corpus.outcomes`: its outcome count, and the sources and domains of those outcomes. */
export function listModelEvidence(corpus: Corpus, rows: Int32Array): NonNullable<RatedModel['evidence']>[] {
  const { models, start, model } = corpus.outcomes;
  const records = models.map(() => ({ outcomes: 0, sources: new Set<number>(), domains: new Set<number>() }));
  for (const row of rows) {
    for (let index = start[row]; index < start[row + 1]; index++) {
      const record = records[model[index]];
      record.outcomes++;
      record.sources.add(corpus.source[row]);
      record.domains.add(corpus.domain[row]);
    }
  }
  return records.map(({ outcomes, sources, domains }) => ({
    outcomes,
    sources: Array.from(sources, (source) => corpus.sources[source]),
    domains: Array.from(domains, (domain) => corpus.domains[domain]),
  }));
}

export function computeTaskKindTotals(
  { kind: kinds, difficulty }: Corpus,
  rows: Int32Array,
): TaskKindTotals[] {
  const rowsByKind = groupBy(rows, (row) => kinds[row]);
  return TASK_KINDS.flatMap((kind) => {
    const kindRows = rowsByKind.get(kind);
    return kindRows
      ? {
          kind,
          questions: kindRows.length,
          meanDifficulty: computeMeanBy(kindRows, (row) => difficulty[row]),
        }
      : [];
  });
}
