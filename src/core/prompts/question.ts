import { normalizeUnicode } from './unicode.ts';

/** The public sources' shared vocabulary: MMLU-Pro's fourteen categories and six more. */
export const PUBLIC_DOMAINS = [
  'biology',
  'business',
  'chemistry',
  'code',
  'computer science',
  'economics',
  'engineering',
  'everyday tasks',
  'general knowledge',
  'health',
  'history',
  'language',
  'law',
  'math',
  'other',
  'philosophy',
  'physics',
  'psychology',
  'reasoning',
  'writing',
] as const;

export type PublicDomain = (typeof PUBLIC_DOMAINS)[number];

export interface Question {
  text: string;
  /** Empty unless the question is multiple choice. */
  options: readonly string[];
}

/** A question is hard when the expected fraction of models that fail it exceeds this. */
export const HARD_THRESHOLD = 0.5;

export const getOptionLetter = (index: number): string => String.fromCharCode(65 + index);

/** Formats `text` followed by one labeled line per option. */
export function formatPrompt({ text, options }: Question): string {
  return [text, ...options.map((option, index) => `${getOptionLetter(index)}. ${option}`)].join('\n');
}

const OPTION_LABEL = /(?<=^|\s)(?:\(([a-z])\)|([a-z])[.):])(?=\s|$)/gi;

/**
 * Parses answer options labeled `A.`, `A)`, `A:` or `(a)` after a question, on separate lines or inline. Labels
 * at the start of a line take precedence, because option texts may contain label-like tokens ("vitamin B.").
 */
export function splitOptions(prompt: string): Question {
  const labels = [...prompt.matchAll(OPTION_LABEL)];
  const isAtLineStart = ({ index }: RegExpExecArray) =>
    /\n[ \t]*$/.test(prompt.slice(Math.max(0, index - 8), index));
  let sequence = findLastLabelSequence(labels.filter(isAtLineStart), 2);
  // "Vitamin A. Vitamin B." is prose, so inline options require three labels.
  if (sequence.length === 0) sequence = findLastLabelSequence(labels, 3);
  const text = prompt.slice(0, sequence[0]?.index).trim();
  if (sequence.length === 0 || text === '') return { text: prompt.trim(), options: [] };
  const options = sequence.map((label, index) =>
    prompt.slice(label.index + label[0].length, sequence[index + 1]?.index).trim(),
  );
  return { text, options };
}

/** The last sequence of at least `minLength` consecutive labels that starts at A and uses one style. */
function findLastLabelSequence(labels: RegExpExecArray[], minLength: number): RegExpExecArray[] {
  let lastSequence: RegExpExecArray[] = [];
  let sequence: RegExpExecArray[] = [];
  for (const label of labels) {
    const letter = label[1] ?? label[2];
    if (letter === 'A' || letter === 'a') sequence = [label];
    else if (sequence.length > 0 && label[0] === advanceLabel(sequence[0], sequence.length))
      sequence.push(label);
    if (sequence.length >= minLength) lastSequence = sequence;
  }
  return lastSequence;
}

function advanceLabel(first: RegExpExecArray, offset: number): string {
  return first[0].replace(/[a-z]/i, (letter) => String.fromCharCode(letter.charCodeAt(0) + offset));
}

/**
 * The lowercased letters and digits of `text`. Questions with the same key form a group that is never split
 * across folds.
 */
export function computeGroupKey(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** Deduplication key: equal for prompts that differ only in case, whitespace or option label style. */
export function computeIdentityKey(prompt: string): string {
  return normalizeUnicode(formatPrompt(splitOptions(prompt)))
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
}

/** Like `computeIdentityKey`, but keeps case and indentation, which tell "CO" from "Co" and one program from another. */
export function computeExactIdentityKey(prompt: string): string {
  return normalizeUnicode(formatPrompt(splitOptions(prompt)))
    .replace(/\s+/g, (spaces) =>
      spaces.includes('\n') && !spaces.endsWith('\n') ? spaces.slice(spaces.lastIndexOf('\n')) : ' ',
    )
    .trim();
}
