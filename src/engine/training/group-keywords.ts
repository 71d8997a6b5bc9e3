import type { Corpus } from '../../core/datasets/corpus.ts';
import { splitOptions } from '../../core/prompts/question.ts';

const KEYWORDS_PER_GROUP = 3;
/** A word that occurs in a larger fraction of the bank's questions is treated as a stop word. */
const MAX_DOCUMENT_FREQUENCY = 0.02;

function countDocumentFrequencies(wordSets: Set<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const words of wordSets) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/**
 * The top words of each group by TF-IDF. Each occurs in at least two of the group's stems, so no keyword quotes
 * a single question.
 */
export function extractGroupKeywords({ prompts, group, size }: Corpus, members: number[][]): string[][] {
  const wordSetsByRow = prompts.map(
    (prompt) =>
      new Set(
        splitOptions(prompt)
          .text.toLowerCase()
          .match(/(?<![\\\p{L}])\p{L}{4,}/gu),
      ),
  );
  const corpusCounts = countDocumentFrequencies(wordSetsByRow);
  return members.map((rows) => {
    const wordSetsByStem = new Map(rows.map((row) => [group[row], wordSetsByRow[row]]));
    return [...countDocumentFrequencies([...wordSetsByStem.values()])]
      .map(([word, count]) => ({ word, count, documentFrequency: (corpusCounts.get(word) ?? count) / size }))
      .filter(({ count, documentFrequency }) => count >= 2 && documentFrequency <= MAX_DOCUMENT_FREQUENCY)
      .sort((a, b) => a.count * Math.log(a.documentFrequency) - b.count * Math.log(b.documentFrequency))
      .slice(0, KEYWORDS_PER_GROUP)
      .map(({ word }) => word);
  });
}
