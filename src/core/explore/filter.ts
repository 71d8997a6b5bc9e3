import { type TaskKind, TASK_KINDS } from '../prompts/task-kind.ts';
import { RISK_LEVELS, getRiskIndex, type Risk } from '../scoring/risk.ts';
import { isFailure, getModelScores, type Catalog } from './catalog.ts';

/** In characters. */
export const MAX_SEARCH_LENGTH = 1000;

export interface Filter {
  source?: string;
  domain?: string;
  kind?: TaskKind;
  level?: Risk;
  /** Only questions that this model answered. */
  model?: string;
  /** With `model`: only the questions on which it had this outcome. */
  outcome?: 'failed' | 'passed';
}

/** Returns the `rows` that match `filter`, preserving their order. */
export function filterRows(catalog: Catalog, rows: Int32Array, filter: Filter): Int32Array {
  const { source, domain, kind, level, model, outcome } = filter;
  let matches = rows;
  if (source !== undefined) {
    const sourceIndex = catalog.sources.indexOf(source);
    const isRepeated = new Uint8Array(catalog.ids.length);
    for (const repeat of catalog.repeats) if (repeat.source === sourceIndex) isRepeated[repeat.row] = 1;
    matches = selectRows(matches, (row) => catalog.source[row] === sourceIndex || isRepeated[row] === 1);
  }
  if (domain !== undefined) {
    const domainIndex = catalog.domains.indexOf(domain);
    matches = selectRows(matches, (row) => catalog.domain[row] === domainIndex);
  }
  if (kind !== undefined) {
    const kindIndex = TASK_KINDS.indexOf(kind);
    matches = selectRows(matches, (row) => catalog.kind[row] === kindIndex);
  }
  if (level !== undefined) {
    const levelIndex = RISK_LEVELS.indexOf(level);
    matches = selectRows(matches, (row) => getRowLevelIndex(catalog, row) === levelIndex);
  }
  if (model !== undefined) {
    const scores = getModelScores(catalog, model);
    matches = selectRows(matches, (row) => !Number.isNaN(scores[row]));
    if (outcome) matches = selectRows(matches, (row) => isFailure(scores[row]) === (outcome === 'failed'));
  }
  return matches;
}

/**
 * Index of the row's level in `RISK_LEVELS`. The epsilon offsets float32 rounding: 0.3 rounds up, which would
 * cross a level boundary.
 */
export const getRowLevelIndex = ({ difficulty }: Catalog, row: number): number =>
  getRiskIndex(difficulty[row] - 1e-7);

/** Equivalent to `rows.filter(predicate)`, which is several times slower on typed arrays. */
export function selectRows(rows: Int32Array, predicate: (row: number) => boolean): Int32Array {
  const matches = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++)
    if (predicate(rows[index])) matches[count++] = rows[index];
  return matches.slice(0, count);
}

const INDEX_RADIX = 2 ** 24;
const KEY_STEPS = 2 ** 24;

/**
 * Stable sort by a key in [0, 1]. Key and index are packed into one float64, because a sort without a comparator
 * is much faster.
 */
export function sortRowsByKey(
  rows: Int32Array,
  getKey: (row: number) => number,
  descending: boolean,
): Int32Array {
  const packed = new Float64Array(rows.length);
  const direction = descending ? -1 : 1;
  rows.forEach(
    (row, index) =>
      (packed[index] = (KEY_STEPS + direction * Math.round(getKey(row) * KEY_STEPS)) * INDEX_RADIX + index),
  );
  packed.sort();
  return rows.map((_, index) => rows[packed[index] % INDEX_RADIX]);
}
