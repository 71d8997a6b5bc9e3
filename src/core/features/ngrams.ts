import { hashPair, type TokenizedText, type TokenizedPrompt } from './tokens.ts';

/** Receives an n-gram's `hash` and, for a word n-gram, the token range [`from`, `to`) of `segment`. */
type NgramVisitor = (hash: number, segment?: TokenizedText, from?: number, to?: number) => void;

function visitWordNgrams(segment: TokenizedText, visitNgram: NgramVisitor): void {
  const { hashes } = segment;
  if (hashes.length === 0) return;
  for (let index = 0; index <= hashes.length; index++) {
    // Bigrams with the start and end sentinels encode how the text begins and ends.
    const isEnd = index === hashes.length;
    visitNgram(
      hashPair(index > 0 ? hashes[index - 1] : 1, isEnd ? 2 : hashes[index]),
      segment,
      Math.max(0, index - 1),
      index + 1,
    );
    if (!isEnd) visitNgram(hashPair(0, hashes[index]), segment, index, index + 1);
  }
}

function visitShapeTrigrams({ shapes }: TokenizedText, visitNgram: NgramVisitor): void {
  for (let index = 0; index < shapes.length; index++) {
    visitNgram(
      hashPair(
        hashPair(index > 0 ? shapes[index - 1] : 0, shapes[index]),
        index + 1 < shapes.length ? shapes[index + 1] : 0,
      ),
    );
  }
}

const BLOCK_SPECS = [
  {
    bits: 18,
    norm: 1,
    extractNgrams: visitWordNgrams,
    getSegments: ({ stem, options }: TokenizedPrompt) => [stem, ...options],
  },
  {
    bits: 16,
    norm: 0.6,
    extractNgrams: visitWordNgrams,
    getSegments: ({ options }: TokenizedPrompt) => options,
  },
  // A word has a different effect in a prompt without options, so those prompts get an additional block of
  // weights.
  {
    bits: 17,
    norm: 0.7,
    extractNgrams: visitWordNgrams,
    getSegments: ({ stem, options }: TokenizedPrompt) => (options.length > 0 ? [] : [stem]),
  },
  {
    bits: 13,
    norm: 0.4,
    extractNgrams: visitShapeTrigrams,
    getSegments: ({ stem }: TokenizedPrompt) => [stem],
  },
  {
    bits: 13,
    norm: 0.4,
    extractNgrams: visitShapeTrigrams,
    getSegments: ({ options }: TokenizedPrompt) => options,
  },
];

const countColumns = (specs: typeof BLOCK_SPECS) => specs.reduce((sum, { bits }) => sum + 2 ** bits, 0);

/** Feature-hashing blocks: each has 2^`bits` columns and is scaled to the L2 norm `norm`. Block 0 covers all words. */
export const NGRAM_BLOCKS = BLOCK_SPECS.map((spec, index) => ({
  ...spec,
  firstColumn: countColumns(BLOCK_SPECS.slice(0, index)),
}));

export const NGRAM_COLUMN_COUNT = countColumns(BLOCK_SPECS);

/** Calls `visitNgram` with the column index of every n-gram occurrence of `block` in `prompt`. */
export function forEachNgram(prompt: TokenizedPrompt, block: number, visitNgram: NgramVisitor): void {
  const { bits, firstColumn, extractNgrams, getSegments } = NGRAM_BLOCKS[block];
  const visitColumn: NgramVisitor = (hash, segment, from, to) =>
    visitNgram(firstColumn + (hash >>> (32 - bits)), segment, from, to);
  for (const segment of getSegments(prompt)) extractNgrams(segment, visitColumn);
}
