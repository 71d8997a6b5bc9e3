import { splitOptions } from '../prompts/question.ts';
import { splitTask } from '../prompts/task.ts';
import { normalizeText } from './normalize.ts';

/** A text split into words, digit sequences and single symbols. */
export interface TokenizedText {
  text: string;
  /** Lowercased. */
  tokens: string[];
  hashes: number[];
  /**
   * Word shape of each token: all lowercase words have one shape, as do all three-digit numbers. A symbol's
   * shape is its hash.
   */
  shapes: number[];
}

export interface TokenizedPrompt {
  stem: TokenizedText;
  options: TokenizedText[];
}

export const TOKEN_SHAPE = { letter: 1, word: 2, capitalized: 3, digits: 4 } as const;

const TOKEN_PATTERN = /(\p{L}[\p{L}\p{M}]*)|\d+|\S/gu;

/** A longer prompt is truncated to its start and end, one of which usually states the task. */
const MAX_CHARACTERS = 8000;

/** The version of the features that a new fit reads. A fit stored without one reads the prompt as it was typed. */
export const FEATURE_VERSION = 2;

export interface FeatureVersioned {
  version?: typeof FEATURE_VERSION;
}

export function tokenizePrompt(
  prompt: string,
  { version }: FeatureVersioned = { version: FEATURE_VERSION },
): TokenizedPrompt {
  const { task } = splitTask(prompt);
  const half = MAX_CHARACTERS / 2;
  const { text, options } = splitOptions(
    task.length > MAX_CHARACTERS ? `${task.slice(0, half)} ${task.slice(-half)}` : task,
  );
  const tokenizeSegment = (segment: string) =>
    tokenizeText(version === undefined ? segment : normalizeText(segment));
  return { stem: tokenizeSegment(text), options: options.map(tokenizeSegment) };
}

function tokenizeText(text: string): TokenizedText {
  const tokenized: TokenizedText = { text, tokens: [], hashes: [], shapes: [] };
  for (let match = TOKEN_PATTERN.exec(text); match; match = TOKEN_PATTERN.exec(text)) {
    const rawToken = match[0];
    const token = rawToken.toLowerCase();
    let hash = 0x811c9dc5 | 0;
    for (let index = 0; index < token.length; index++)
      hash = Math.imul(hash ^ token.charCodeAt(index), 0x01000193);
    tokenized.tokens.push(token);
    tokenized.hashes.push(hash);
    if (match[1])
      tokenized.shapes.push(
        token.length === 1
          ? TOKEN_SHAPE.letter
          : rawToken[0] === token[0]
            ? TOKEN_SHAPE.word
            : TOKEN_SHAPE.capitalized,
      );
    else
      tokenized.shapes.push(
        token[0] >= '0' && token[0] <= '9' ? TOKEN_SHAPE.digits + Math.min(token.length, 5) : hash,
      );
  }
  return tokenized;
}

/** Order-dependent combination of two 32-bit hashes. */
export function hashPair(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}
