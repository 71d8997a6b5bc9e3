import type { Database } from '../storage/database.ts';
import { createExactIndex } from '../vector-index/exact.ts';
import { TopK } from '../vector-index/top-k.ts';
import { loadVectors } from './corpus.ts';
import type { SearchPartition } from './partition-index.ts';
import { loadPartitionRows, selectPartitionRows, type PartitionRows } from './partition-rows.ts';
import { readSourceFingerprint } from './sources.ts';
import type { PublicBankState, TopicGroup } from './summary-partition.ts';

/** By connection, the opened pending sources, so that each arrival loads only its own vectors. */
const openedSources = new WeakMap<Database, Map<string, SearchPartition>>();

function openPendingSources(db: Database, sources: string[]): SearchPartition[] {
  const previous = openedSources.get(db);
  const current = new Map<string, SearchPartition>();
  for (const source of sources) {
    const key = `${source} ${readSourceFingerprint(db, source)}`;
    current.set(key, previous?.get(key) ?? openSource(db, source));
  }
  openedSources.set(db, current);
  return [...current.values()];
}

function openSource(db: Database, source: string): SearchPartition {
  const rows = loadPartitionRows(db, 'public', [source]);
  return { ...rows, index: createExactIndex(loadVectors(db, rows.ids)) };
}

/** The `groups` that no stored question replaces. */
export const listDisplayedGroups = (groups: TopicGroup[], pendingSources: string[]): TopicGroup[] =>
  groups.filter(({ source }) => !pendingSources.includes(source));

const getRows = ({ ids, difficulty, domain, kind }: PartitionRows): PartitionRows => ({
  ids,
  difficulty,
  domain,
  kind,
});

/** `isIncluded` takes a row of the concatenation of `partitions`. */
function concatPartitions(
  partitions: SearchPartition[],
  isIncluded: (row: number) => boolean,
): SearchPartition {
  const parts = partitions.map(
    (partition) => new Map(Object.entries(getRows(partition)) as [string, ArrayLike<unknown>][]),
  );
  const allRows = {
    ...getRows(partitions[0]),
    ...Object.fromEntries(
      [...parts[0].keys()].map((name) => [
        name,
        ([] as unknown[]).concat(...parts.map((columns) => Array.from(columns.get(name) ?? []))),
      ]),
    ),
  };
  const includedRows = [...allRows.ids.keys()].filter(isIncluded);
  const outputRow = new Int32Array(allRows.ids.length).fill(-1);
  includedRows.forEach((row, index) => (outputRow[row] = index));
  return {
    ...selectPartitionRows(allRows, includedRows),
    index: {
      method: 'exact',
      search(query, k, isAllowed) {
        const topK = new TopK(Math.max(1, Math.min(k, includedRows.length)));
        let offset = 0;
        for (const { ids, index } of partitions) {
          const rowMap = outputRow.subarray(offset, (offset += ids.length));
          const { rows, similarity } = index.search(
            query,
            k,
            (row) => rowMap[row] >= 0 && (isAllowed?.(rowMap[row]) ?? true),
          );
          rows.forEach((row, rank) => {
            if (similarity[rank] > topK.threshold) topK.offer(rowMap[row], similarity[rank]);
          });
        }
        return topK.getHits();
      },
    },
  };
}

/**
 * The public neighbors that are shown: the predictor's, with the questions of `pendingSources` in place of their
 * topic groups.
 */
export function openDisplayedPartition(
  db: Database,
  { publicPartition, groups }: PublicBankState,
  pendingSources: string[],
): SearchPartition {
  const pendingPartitions = openPendingSources(db, pendingSources);
  if (pendingPartitions.length === 0) return publicPartition;
  return concatPartitions(
    [publicPartition, ...pendingPartitions],
    (row) => row >= groups.length || !pendingSources.includes(groups[row].source),
  );
}
