import type { PublicQuestion } from '../source.ts';

const MIN_JACCARD_SIMILARITY = 0.5;

/** Chinese and Japanese have no word separators, so each of their characters is a token. */
const CJK_CHARACTER = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu;

function extractBigrams(text: string): Set<string> {
  const tokens =
    text
      .toLowerCase()
      .replace(CJK_CHARACTER, ' $& ')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`));
}

/**
 * Single-linkage clustering of `groupText ?? text` by the Jaccard similarity of token bigrams, with an inverted index
 * and union-find. Sets each question's `groupText` to that of the first question in its cluster.
 */
export function groupNearDuplicates(questions: PublicQuestion[]): PublicQuestion[] {
  const texts = questions.map(({ groupText, text }) => groupText ?? text);
  const parents = texts.map((_, index) => index);
  const findRoot = (index: number): number =>
    parents[index] === index ? index : (parents[index] = findRoot(parents[index]));

  const postings = new Map<string, number[]>();
  const bigramCounts: number[] = [];
  texts.forEach((text, index) => {
    const bigrams = extractBigrams(text);
    bigramCounts.push(bigrams.size);
    const overlaps = new Int32Array(index);
    for (const bigram of bigrams) {
      const posting = postings.get(bigram) ?? [];
      for (const otherIndex of posting) overlaps[otherIndex]++;
      posting.push(index);
      postings.set(bigram, posting);
    }
    overlaps.forEach((overlap, otherIndex) => {
      const unionSize = bigrams.size + bigramCounts[otherIndex] - overlap;
      if (overlap === 0 || overlap / unionSize < MIN_JACCARD_SIMILARITY) return;
      const roots = [findRoot(index), findRoot(otherIndex)];
      parents[Math.max(...roots)] = Math.min(...roots);
    });
  });
  return questions.map((question, index) => ({ ...question, groupText: texts[findRoot(index)] }));
}
