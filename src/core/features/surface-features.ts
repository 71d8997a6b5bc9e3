import { TOKEN_SHAPE, type TokenizedText, type TokenizedPrompt } from './tokens.ts';

const NUMBER_PATTERN = /\d+(?:[.,]\d+)*/g;
const NEGATIONS = new Set([
  'not',
  'except',
  'never',
  'false',
  'incorrect',
  'least',
  'cannot',
  'no',
  'none',
  'wrong',
]);
const ABSOLUTES = new Set(['only', 'always', 'never', 'all', 'solely', 'entirely', 'completely']);
const CATCH_ALL_OPTION_PATTERN = /\b(all|none|both|neither) (of|the|are|[a-d] )|^(all|none|both)$/i;

const { log1p } = Math;
const computeSum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const computeMean = (values: number[]) => computeSum(values) / (values.length || 1);
const countMatches = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;
const findNumbers = ({ text }: TokenizedText): string[] => text.match(NUMBER_PATTERN) ?? [];

function extractStemFeatures(stem: TokenizedText): number[] {
  const { text, tokens, shapes } = stem;
  const words = tokens.filter(
    (_, index) => shapes[index] >= TOKEN_SHAPE.letter && shapes[index] <= TOKEN_SHAPE.capitalized,
  );
  const numbers = findNumbers(stem);
  const numberLengths = numbers.map(({ length }) => length);
  return [
    log1p(text.length),
    log1p(words.length),
    computeMean(words.map(({ length }) => Math.min(length, 30))),
    new Set(words).size / (words.length || 1),
    shapes.filter((shape) => shape === TOKEN_SHAPE.capitalized).length / (words.length || 1),
    log1p(numbers.length),
    log1p(numbers.filter((number) => number.includes('.')).length),
    log1p(Math.max(0, ...numberLengths)),
    computeSum(numberLengths) / (text.length || 1),
    Number(numbers.some((number) => /^(1[5-9]|20)\d\d$/.test(number))),
    ...[/[=+*/^<>_\\{}$]/g, /[([]/g, /\n/g, /[.?!](\s|$)/g, /,/g, /\?/g].map((pattern) =>
      log1p(countMatches(pattern, text)),
    ),
    log1p(words.filter((word) => NEGATIONS.has(word)).length),
    Number(tokens.slice(-14).some((token) => NEGATIONS.has(token))),
    Number(text.endsWith('?')),
    Number(shapes[0] === TOKEN_SHAPE.word),
  ];
}

/**
 * Measures how similar the options are in tokens and in numeric value, because similar distractors are harder to
 * eliminate.
 */
function extractOptionFeatures({ stem, options }: TokenizedPrompt): number[] {
  const lengths = options.map(({ text }) => text.length);
  const meanLength = computeMean(lengths);
  const tokenSets = options.map(({ hashes }) => new Set(hashes));
  const jaccardSimilarities: number[] = [];
  const distinct = new Set<number>();
  tokenSets.forEach((set, index) => {
    for (const hash of set) distinct.add(hash);
    for (let otherIndex = 0; otherIndex < index; otherIndex++) {
      const intersectionSize = countIntersection(set, tokenSets[otherIndex]);
      jaccardSimilarities.push(
        intersectionSize / (set.size + tokenSets[otherIndex].size - intersectionSize || 1),
      );
    }
  });
  const numbers = options.map(findNumbers).filter(({ length }) => length > 0);
  const values = numbers
    .map(([first]) => parseFloat(first.slice(0, 30).replaceAll(',', '')))
    .sort((a, b) => a - b);
  const gaps = values
    .slice(1)
    .map((value, index) => 1 - (value > 0 ? values[index] / value : 1))
    .sort((a, b) => a - b);
  const computeFractionContaining = (words: Set<string>) =>
    computeMean(options.map(({ tokens }) => Number(tokens.some((token) => words.has(token)))));
  return [
    options.length,
    log1p(meanLength),
    Math.sqrt(computeMean(lengths.map((length) => (length - meanLength) ** 2))) / (meanLength + 1),
    Math.max(0, ...lengths) / (meanLength + 1),
    Math.min(meanLength, ...lengths) / (meanLength + 1),
    computeMean(jaccardSimilarities),
    Math.max(0, ...jaccardSimilarities),
    Math.min(computeMean(jaccardSimilarities), ...jaccardSimilarities),
    distinct.size / (computeSum(tokenSets.map(({ size }) => size)) || 1),
    distinct.size && countIntersection(distinct, new Set(stem.hashes)) / distinct.size,
    numbers.length / (options.length || 1),
    log1p(computeMean(numbers.map(({ length }) => length))),
    log1p(computeMean(numbers.map(([first]) => first.length))),
    gaps.at(0) ?? 1,
    gaps.at(gaps.length >> 1) ?? 1,
    Number(options.some(({ text }) => CATCH_ALL_OPTION_PATTERN.test(text))),
    computeFractionContaining(NEGATIONS),
    computeFractionContaining(ABSOLUTES),
  ];
}

function countIntersection(first: Set<number>, second: Set<number>): number {
  let intersectionSize = 0;
  for (const hash of first) if (second.has(hash)) intersectionSize++;
  return intersectionSize;
}

/** Topic-independent surface features of `prompt`: lengths, numbers, symbols, negations and options. */
export const extractSurfaceFeatures = (prompt: TokenizedPrompt): number[] =>
  extractStemFeatures(prompt.stem).concat(extractOptionFeatures(prompt));

const EMPTY_SEGMENT: TokenizedText = { text: '', tokens: [], hashes: [], shapes: [] };

export const SURFACE_FEATURE_COUNT = extractSurfaceFeatures({ stem: EMPTY_SEGMENT, options: [] }).length;

/** Index of the option count in the surface feature vector. */
export const OPTION_COUNT_INDEX = extractStemFeatures(EMPTY_SEGMENT).length;
