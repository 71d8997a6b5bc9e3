import type { Point } from './placement.ts';

/** A label made of the most distinctive words of one grid cell of the map. */
export interface Topic {
  text: string;
  place: Point;
  /** Cell width, in map units. */
  span: number;
}

const GRID_RESOLUTIONS = [12, 32];
const WORDS_PER_LABEL = 2;
/**
 * A word can label a cell only if it occurs in `textCount` texts of the cell, and those are `fraction` of all
 * texts that contain it.
 */
const MIN_SUPPORT = { textCount: 3, fraction: 0.1 };

/** Matches words of 5 to 18 letters, excluding LaTeX commands. */
const WORD_PATTERN = /(?<![\\\p{L}])\p{L}{5,18}(?!\p{L})/gu;

/**
 * Labels the map's grid cells, coarsest resolution first, then by descending distinctiveness. `points` holds
 * interleaved x and y for each text.
 */
export function extractMapTopics(texts: string[], points: Float32Array): Topic[] {
  const words = texts.map((text) => new Set(text.toLowerCase().match(WORD_PATTERN)));
  const rowsByWord = buildInvertedIndex(texts.keys(), (row) => words[row]);
  const computeMeanCoordinate = (rows: number[], axis: number) =>
    rows.reduce((sum, row) => sum + points[2 * row + axis], 0) / rows.length;

  return GRID_RESOLUTIONS.flatMap((resolution) => {
    const cells = buildInvertedIndex(texts.keys(), (row) => [
      [0, 1].map((axis) => Math.floor(points[2 * row + axis] * resolution)).join(),
    ]);
    return [...cells.values()]
      .map((cellRows) =>
        [...buildInvertedIndex(cellRows, (row) => words[row])]
          .map(([word, rows]) => ({
            word,
            rows,
            fraction: rows.length / (rowsByWord.get(word) ?? rows).length,
          }))
          .filter(
            ({ rows, fraction }) => rows.length >= MIN_SUPPORT.textCount && fraction >= MIN_SUPPORT.fraction,
          )
          .map((entry) => ({ ...entry, weight: entry.rows.length * entry.fraction }))
          .sort((a, b) => b.weight - a.weight)
          .slice(0, WORDS_PER_LABEL),
      )
      .filter((topWords) => topWords.length > 0)
      .sort(([a], [b]) => b.weight - a.weight)
      .map((topWords): Topic => ({
        text: topWords.map(({ word }) => word).join(', '),
        place: [computeMeanCoordinate(topWords[0].rows, 0), computeMeanCoordinate(topWords[0].rows, 1)],
        span: 1 / resolution,
      }));
  });
}

function buildInvertedIndex(
  rows: Iterable<number>,
  getKeys: (row: number) => Iterable<string>,
): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  for (const row of rows)
    for (const key of getKeys(row)) if (!lists.get(key)?.push(row)) lists.set(key, [row]);
  return lists;
}
