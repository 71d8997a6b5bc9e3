import { setImmediate } from 'node:timers/promises';
import type { Database } from '../storage/database.ts';

/** Each term slows the query, and further terms no longer narrow the results. */
const MAX_TERMS = 24;
const MAX_WORDS_PER_PHRASE = 24;
/**
 * Size of the id range searched per event loop iteration, so that a common term such as "the" does not block
 * scoring.
 */
const ID_BATCH_SIZE = 25_000;
/** A shorter prefix matches too many tokens for FTS5 to merge quickly. */
const MIN_PREFIX_LENGTH = 4;

/** A word keeps a suffix of `+` or `#`, as in C++ and C#. */
export const splitSearchWords = (text: string): string[] =>
  text.toLowerCase().match(/[\p{L}\p{N}\p{M}]+(?:\+\++|[+#](?![\p{L}\p{N}]))?/gu) ?? [];

/**
 * Parses `text` into required terms: single words, and double-quoted phrases. All other symbols are word
 * separators.
 */
export function parseSearchTerms(text: string): string[] {
  return text
    .split(/["“”]/)
    .flatMap((part, index) =>
      index % 2 === 1
        ? splitSearchWords(part).slice(0, MAX_WORDS_PER_PHRASE).join(' ') || []
        : splitSearchWords(part),
    )
    .slice(0, MAX_TERMS);
}

/**
 * Ids of the questions that contain all `terms`, after Porter stemming. If the last term matches no question, it
 * is treated as a prefix.
 */
export async function findMatchingQuestionIds(
  db: Database,
  terms: string[],
  signal?: AbortSignal,
): Promise<number[]> {
  const lastTerm = terms.at(-1);
  if (lastTerm === undefined) return [];
  // Terms contain no double quote, and quoting makes FTS5 operators such as AND or NEAR literal.
  const hasExactMatch = db
    .prepare('SELECT 1 FROM questions_text WHERE questions_text MATCH ? LIMIT 1')
    .get(`"${lastTerm}"`);
  const isPrefixQuery = !hasExactMatch && (lastTerm.split(' ').at(-1) ?? '').length >= MIN_PREFIX_LENGTH;
  const matchExpression = terms.map((term) => `"${term}"`).join(' ') + (isPrefixQuery ? '*' : '');

  const selectNextId = db
    .prepare<[number], number>('SELECT id FROM questions WHERE id >= ? ORDER BY id LIMIT 1')
    .pluck();
  // The tokenizer drops symbols, so words with a suffix are also matched against the text itself.
  const patterns = terms
    .flatMap((term) => term.split(' '))
    .filter((word) => /[+#]$/.test(word))
    .map(
      (word) => `*[^a-zA-Z0-9]${word.replace(/\p{L}/gu, (letter) => `[${letter}${letter.toUpperCase()}]`)}*`,
    );
  const selectMatches = db
    .prepare<[string, bigint, bigint, ...string[]], string>(
      `SELECT json_group_array(rowid) FROM questions_text WHERE questions_text MATCH ? AND rowid >= ? AND rowid < ?
       ${"AND ' ' || prompt GLOB ? ".repeat(patterns.length)}`,
    )
    .pluck();
  const matchingIds: number[] = [];
  // FTS5 seeks to a rowid bound only if it is an integer, and a JavaScript number is bound as a REAL; hence
  // BigInt.
  for (
    let startId = selectNextId.get(0);
    startId !== undefined && !signal?.aborted;
    startId = selectNextId.get(startId + ID_BATCH_SIZE)
  ) {
    matchingIds.push(
      ...(JSON.parse(
        selectMatches.get(matchExpression, BigInt(startId), BigInt(startId + ID_BATCH_SIZE), ...patterns) ??
          '[]',
      ) as number[]),
    );
    await setImmediate();
  }
  return matchingIds;
}
