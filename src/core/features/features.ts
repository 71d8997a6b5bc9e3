import { NGRAM_BLOCKS, forEachNgram, NGRAM_COLUMN_COUNT } from './ngrams.ts';
import { SURFACE_FEATURE_COUNT, extractSurfaceFeatures } from './surface-features.ts';
import { tokenizePrompt, type TokenizedPrompt, type FeatureVersioned } from './tokens.ts';

/**
 * N-gram counts (CSR) and surface features, one row per text. Nothing in them is fitted, so all folds can share
 * them.
 */
export interface TextFeatures {
  /**
   * Block `b` of row `r` spans `columns` and `counts` from `start[r × NGRAM_BLOCKS.length + b]` up to the next
   * start.
   */
  start: Int32Array;
  columns: Int32Array;
  counts: Uint8Array;
  /** `SURFACE_FEATURE_COUNT` values per row. */
  surface: Float32Array;
}

export interface Features extends TextFeatures {
  vectors: Float32Array;
  /** Each row's index in `vectors`. A question and its stem-only variant share one vector. */
  vectorRow: Int32Array;
}

/** Scratch buffer for counting one block; reset to zeros after each block. */
const ngramCounts = new Uint8Array(NGRAM_COLUMN_COUNT);

export function extractTextFeatures(prompts: Iterable<TokenizedPrompt>): TextFeatures {
  const start = [0];
  const columns: number[] = [];
  const counts: number[] = [];
  const surface: number[] = [];
  const countNgram = (column: number) => {
    if (ngramCounts[column] === 0) columns.push(column);
    if (ngramCounts[column] < 255) ngramCounts[column]++;
  };
  for (const prompt of prompts) {
    for (let block = 0; block < NGRAM_BLOCKS.length; block++) {
      forEachNgram(prompt, block, countNgram);
      for (let index = counts.length; index < columns.length; index++) {
        counts.push(ngramCounts[columns[index]]);
        ngramCounts[columns[index]] = 0;
      }
      start.push(columns.length);
    }
    surface.push(...extractSurfaceFeatures(prompt));
  }
  return {
    start: new Int32Array(start),
    columns: new Int32Array(columns),
    counts: new Uint8Array(counts),
    surface: new Float32Array(surface),
  };
}

export const getFeatureRowCount = ({ surface }: TextFeatures): number =>
  surface.length / SURFACE_FEATURE_COUNT;

/** The features of a single prompt, stored as row 0. */
export interface PromptFeatures extends Features {
  tokenized: TokenizedPrompt;
}

export function extractPromptFeatures(
  {
    prompt,
    vector,
  }: {
    prompt: string;
    vector: Float32Array;
  },
  fit: FeatureVersioned,
): PromptFeatures {
  const tokenized = tokenizePrompt(prompt, fit);
  return { ...extractTextFeatures([tokenized]), vectors: vector, vectorRow: new Int32Array(1), tokenized };
}

/** One row per prompt; a multiple-choice prompt is immediately followed by a row for its stem-only variant. */
function extractTrainingFeatures(prompts: string[]): { text: TextFeatures; hasOptions: Uint8Array } {
  const hasOptions = new Uint8Array(prompts.length);
  function* generateVariants() {
    for (const [index, prompt] of prompts.entries()) {
      const tokenized = tokenizePrompt(prompt);
      yield tokenized;
      hasOptions[index] = Number(tokenized.options.length > 0);
      if (hasOptions[index]) yield { stem: tokenized.stem, options: [] };
    }
  }
  return { text: extractTextFeatures(generateVariants()), hasOptions };
}

/** Computes the buffer sizes that `writeTrainingText` needs for `prompts`. */
export function measureTrainingText(prompts: string[]): { entries: number; hasOptions: Uint8Array } {
  const { text, hasOptions } = extractTrainingFeatures(prompts);
  return { entries: text.columns.length, hasOptions };
}

/**
 * Writes the features of `prompts` into `output`, starting at row `rowOffset` and at index `entryOffset` of
 * `columns`.
 */
export function writeTrainingText(
  prompts: string[],
  output: TextFeatures,
  rowOffset: number,
  entryOffset: number,
): void {
  const { start, columns, counts, surface } = extractTrainingFeatures(prompts).text;
  output.start.set(
    start.map((offset) => offset + entryOffset),
    rowOffset * NGRAM_BLOCKS.length,
  );
  output.columns.set(columns, entryOffset);
  output.counts.set(counts, entryOffset);
  output.surface.set(surface, rowOffset * SURFACE_FEATURE_COUNT);
}
