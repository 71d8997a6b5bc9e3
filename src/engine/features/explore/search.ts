import type { BankAccess } from '../../bank/access.ts';
import { listDisplayedGroups } from '../../bank/displayed-partition.ts';
import { listPendingSources } from '../../bank/fitted-sources.ts';
import { findNearestNeighbors } from '../../bank/neighbors.ts';
import { getBankSnapshot, getPublicBankState } from '../../bank/snapshot.ts';
import { findMatchingQuestionIds, parseSearchTerms, splitSearchWords } from '../../bank/text-search.ts';
import type { Context } from '../context.ts';

/** Small enough that a search takes a few milliseconds. */
const SEMANTIC_RESULT_COUNT = 1000;

export interface SearchMatches {
  /** Sorted by descending similarity for semantic search, and in bank order for keyword search. */
  ids: Int32Array;
  similarity: Float32Array | null;
}

/** The rows nearest to `text`, among `allowedIds` if it is given. */
export async function runSemanticSearch(
  context: BankAccess & Pick<Context, 'embeddings'>,
  text: string,
  allowedIds?: Int32Array,
): Promise<SearchMatches> {
  const [snapshot, { vector }] = await Promise.all([
    getBankSnapshot(context),
    context.embeddings.embed(text),
  ]);
  const { ids, similarity } = findNearestNeighbors(
    snapshot,
    vector,
    SEMANTIC_RESULT_COUNT,
    allowedIds && new Set(allowedIds),
  );
  return { ids: Int32Array.from(ids), similarity: Float32Array.from(similarity) };
}

/** Full-text search of the questions. A topic group has only a short label, so it is matched by substring. */
export async function runKeywordSearch(
  context: BankAccess & Pick<Context, 'embeddings'>,
  text: string,
  signal?: AbortSignal,
): Promise<SearchMatches> {
  const terms = parseSearchTerms(text);
  if (terms.length === 0) return { ids: new Int32Array(), similarity: null };
  const { groups } = await getPublicBankState(context);
  const groupIds = listDisplayedGroups(groups, listPendingSources(context.bank))
    .filter(({ label }) => terms.every((term) => splitSearchWords(label).join(' ').includes(term)))
    .map(({ id }) => id);
  return {
    ids: Int32Array.from(groupIds.concat(await findMatchingQuestionIds(context.bank, terms, signal))),
    similarity: null,
  };
}
