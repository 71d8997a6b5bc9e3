import { type Cell, getCellText, isMissing, parseCellNumber } from '../../tables/cell.ts';

/** A cell's value before its column's scale and polarity are applied. */
export type RawScore =
  /** `verdict` is a word such as "pass" or "wrong", which states its own polarity; `boolean` is yes or no. */
  | { kind: 'number' | 'boolean' | 'verdict'; value: number }
  /** `85%` or `4/5`: `value` is the quotient. */
  | { kind: 'fraction'; value: number; numerator: number }
  | { kind: 'missing' | 'invalid'; value?: undefined };

const WORD_SCORES: [RegExp, RawScore][] = [
  [/^(true|t|yes|y|wahr|vrai|verdadero)$/i, { kind: 'boolean', value: 1 }],
  [/^(false|f|no|n|falsch|faux|falso)$/i, { kind: 'boolean', value: 0 }],
  [/^(pass(ed)?|correct|right|success|ok|[✓✔✅]\ufe0f?)$/iu, { kind: 'verdict', value: 1 }],
  [/^(fail(ed|ure)?|incorrect|wrong|[✗✘❌]\ufe0f?)$/iu, { kind: 'verdict', value: 0 }],
];

/** A large table has millions of cells and few distinct values. */
const scoreCache = new Map<Cell, RawScore>();
const MAX_CACHE_SIZE = 20_000;

function parseUncachedScore(cell: Cell): RawScore {
  if (isMissing(cell)) return { kind: 'missing' };
  const text = getCellText(cell);
  const value = parseCellNumber(cell);
  if (value === undefined)
    return WORD_SCORES.find(([pattern]) => pattern.test(text))?.[1] ?? { kind: 'invalid' };
  const [numerator, denominator] = text.split(/[%％/]/) as [string, string?];
  return denominator === undefined
    ? { kind: 'number', value }
    : { kind: 'fraction', value, numerator: parseCellNumber(numerator) ?? value };
}

export function parseRawScore(cell: Cell): RawScore {
  if (typeof cell === 'number' && Number.isFinite(cell)) return { kind: 'number', value: cell };
  const cached = scoreCache.get(cell);
  if (cached) return cached;
  const score = parseUncachedScore(cell);
  if (score.kind !== 'invalid' && scoreCache.size < MAX_CACHE_SIZE) scoreCache.set(cell, score);
  return score;
}
