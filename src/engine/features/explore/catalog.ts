import { createRowLookup, type Catalog } from '../../../core/explore/catalog.ts';
import { TASK_KINDS } from '../../../core/prompts/task-kind.ts';
import { loadOutcomes, LabelEncoder } from '../../bank/corpus.ts';
import { computeDigest } from '../../bank/digest.ts';
import { listDisplayedGroups } from '../../bank/displayed-partition.ts';
import { listPendingSources } from '../../bank/fitted-sources.ts';
import { type QuestionEntry, listQuestions, listRepeats } from '../../bank/listings.ts';
import { PUBLIC_FIT } from '../../bank/public-fit.ts';
import { openSummaryPartition } from '../../bank/summary-partition.ts';
import { TOTALS } from '../../bank/totals.ts';
import type { Database } from '../../storage/database.ts';
import type { Context } from '../context.ts';

/** Part of the cache key; increment it when the shape of `Catalog` changes. */
const CATALOG_VERSION = 2;

/**
 * Returns the catalog, cached or rebuilt, and the revision of its public rows. For jobs only: it leaves a read
 * transaction open, so the connection keeps seeing this state of the bank despite later commits.
 */
export async function openCatalog({
  bank,
  cache,
}: Pick<Context, 'bank' | 'cache'>): Promise<{ catalog: Catalog; publicRevision: string }> {
  bank.exec('BEGIN');
  const fitRevision = PUBLIC_FIT.getRevision(bank);
  // Avoids `getBankSnapshot`, which would also load the vector index.
  const fitted = fitRevision === null ? openSummaryPartition() : { publicRevision: fitRevision, groups: [] };
  const pendingSources = listPendingSources(bank);
  const groups = listDisplayedGroups(fitted.groups, pendingSources);
  const publicRevision =
    pendingSources.length === 0
      ? fitted.publicRevision
      : computeDigest([fitted.publicRevision, ...pendingSources].join());
  const revision = computeDigest(`${CATALOG_VERSION} ${publicRevision} ${TOTALS.getRevision(bank)}`);
  const catalog = await cache.getOrCompute('catalogue', revision, () => ({
    revision,
    ...buildCatalogColumns(bank, groups),
  }));
  return { catalog, publicRevision };
}

function buildCatalogColumns(db: Database, groups: QuestionEntry[]): Omit<Catalog, 'revision'> {
  const [questions, duplicates] = [listQuestions(db), listRepeats(db)];
  const entries = groups.concat(questions);
  const ids = Int32Array.from(entries, ({ id }) => id);
  const findRow = createRowLookup({ ids });
  const sourceEncoder = createSortedEncoder([...entries, ...duplicates].map(({ source }) => source));
  const domainEncoder = createSortedEncoder(entries.map(({ domain }) => domain));
  const { models, start, model, score } = loadOutcomes(db, ids, 'own');
  return {
    ids,
    questions: Int32Array.from(entries, ({ size }) => size),
    difficulty: Float32Array.from(entries, ({ difficulty }) => difficulty),
    sources: sourceEncoder.names,
    source: Int32Array.from(entries, ({ source }) => sourceEncoder.encode(source)),
    domains: domainEncoder.names,
    domain: Int32Array.from(entries, ({ domain }) => domainEncoder.encode(domain)),
    kind: Int8Array.from(entries, ({ kind }) => (kind ? TASK_KINDS.indexOf(kind) : -1)),
    repeats: duplicates.map(({ id, source }) => ({ row: findRow(id), source: sourceEncoder.encode(source) })),
    // Copies, since shared memory cannot be sent to another process.
    outcomes: { models, start: start.slice(), model: model.slice(), score: score.slice() },
  };
}

function createSortedEncoder(names: string[]): LabelEncoder {
  const encoder = new LabelEncoder();
  for (const name of [...new Set(names)].sort((a, b) => a.localeCompare(b))) encoder.encode(name);
  return encoder;
}
