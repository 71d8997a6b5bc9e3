import { z } from 'zod';
import { DIFFICULTY_LABELS, getRiskIndex } from '../../core/scoring/risk.ts';
import type { Database } from '../storage/database.ts';
import { defineStoredSchema } from '../storage/stored-schema.ts';
import { defineFitSlot } from './fits.ts';
import { orderBySource, listSourcesInBankOrder } from './fitted-sources.ts';
import { OutcomeReader } from './outcome-reader.ts';
import { partitionSchema, type Partition } from './schema.ts';

export interface SourceTotals {
  name: string;
  layer: Partition;
  questions: number;
  meanDifficulty: number;
}

/** Counts of the questions that can be returned as neighbors. */
export interface SearchableCounts {
  total: number;
  domains: Record<string, number>;
  sources: Record<string, number>;
  levels: Record<string, number>;
}

/** Counts of stored rows. An imported duplicate counts toward its source, but not toward `questions`. */
export interface Totals {
  questions: number;
  outcomes: number;
  models: number;
  sources: SourceTotals[];
  searchable: SearchableCounts;
}

const totalsSchema = defineStoredSchema<Totals>()(() => {
  const counts = z.record(z.string(), z.number());
  return z.object({
    questions: z.number(),
    outcomes: z.number(),
    models: z.number(),
    sources: z.array(
      z.object({
        name: z.string(),
        layer: partitionSchema,
        questions: z.number(),
        meanDifficulty: z.number(),
      }),
    ),
    searchable: z.object({ total: z.number(), domains: counts, sources: counts, levels: counts }),
  });
});

/** Precomputed by every writer, so that readers need no table scan. */
export const TOTALS = defineFitSlot('totals', totalsSchema);

interface CountedRow {
  domain: string;
  source: string;
  difficulty: number;
  size: number;
}

export function countSearchable(
  rows: Iterable<CountedRow>,
  initialCounts?: SearchableCounts,
): SearchableCounts {
  const [domains, sources, levels] = [
    initialCounts?.domains,
    initialCounts?.sources,
    initialCounts?.levels,
  ].map((counts) => new Map(Object.entries(counts ?? {})));
  let total = initialCounts?.total ?? 0;
  for (const { domain, source, difficulty, size } of rows) {
    const incrementCount = (counts: Map<string, number>, key: string) =>
      counts.set(key, (counts.get(key) ?? 0) + size);
    incrementCount(domains, domain);
    incrementCount(sources, source);
    incrementCount(levels, DIFFICULTY_LABELS[getRiskIndex(difficulty)]);
    total += size;
  }
  return {
    total,
    domains: Object.fromEntries(domains),
    sources: Object.fromEntries(sources),
    levels: Object.fromEntries(levels),
  };
}

export function countTotals(db: Database): Totals {
  const searchable = countSearchable(
    db
      .prepare<[], CountedRow>(
        'SELECT domain, source, difficulty, count(*) AS size FROM questions WHERE same_as ISNULL GROUP BY 1, 2, 3',
      )
      .iterate(),
  );
  const reader = new OutcomeReader(db);
  let outcomes = 0;
  for (const id of db.prepare<[], number>('SELECT id FROM questions WHERE same_as ISNULL').pluck().all())
    reader.visitOutcomes(id, 'question', (_model, _score, distinctCount) => (outcomes += distinctCount));
  const sources = db
    .prepare<[], SourceTotals>(
      `SELECT name, sources.layer, count(*) AS questions, avg(difficulty) AS meanDifficulty
       FROM sources JOIN questions ON source = name GROUP BY name ORDER BY sources.layer DESC, sources.rowid`,
    )
    .all();
  return {
    questions: searchable.total,
    outcomes,
    models: reader.modelNames.length,
    sources: orderBySource(sources, listSourcesInBankOrder(db), ({ name }) => name),
    searchable,
  };
}
