import { parseEntireNumber } from '../grading/extract-number.ts';
import { readLeadingBoolean } from '../grading/extract-choice.ts';
import type { AnswerKey, GraderName } from '../grading/grader.ts';
import { shuffleInPlace, type Random } from '../math/random.ts';
import { formatPrompt, getOptionLetter } from '../prompts/question.ts';
import { isSelfReferential, isSpellingSensitive, replacePlainWords, transformProse } from './prose.ts';

/** The last user turn of a prompt, which is `stem` followed by `optionsText`, and its answer key. */
export interface ParsedTurn {
  stem: string;
  optionsText: string;
  options: readonly string[];
  key: AnswerKey;
  graderName: GraderName;
  /** Index in `options` of the expected answer; undefined unless the grader is `choice`. */
  answerIndex: number | undefined;
}

export interface TransformedTurn {
  content: string;
  /** Undefined if the transform may have changed the answer. */
  key: AnswerKey | undefined;
}

/** Returns undefined if the transform does not apply to `turn`. */
export type Transform = (turn: ParsedTurn, random: Random) => TransformedTurn | undefined;

const pickItem = <Item>(items: readonly Item[], random: Random): Item =>
  items[Math.floor(random() * items.length)];

const replaceStem = (turn: ParsedTurn, stem: string, keepsAnswer: boolean): TransformedTurn => ({
  content: stem + turn.optionsText,
  key: keepsAnswer ? turn.key : undefined,
});

const prependText = (turn: ParsedTurn, text: string) =>
  replaceStem(turn, text + turn.stem, !isSelfReferential(turn.stem));

const respellWords = (turn: ParsedTurn, replace: (word: string) => string) =>
  replaceStem(turn, replacePlainWords(turn.stem, replace), !isSpellingSensitive(turn.stem));

export const convertToLowerCase: Transform = (turn) => respellWords(turn, (word) => word.toLowerCase());
export const convertToUpperCase: Transform = (turn) => respellWords(turn, (word) => word.toUpperCase());

/** Words in which a transposition of the second and third letters gives no other English word. */
const FUNCTION_WORD =
  /^(?:the|and|what|which|when|where|does|that|this|with|many|much|have|would|should|about|there|following|between|write|explain)$/i;
const MIN_CONTENT_WORD_LENGTH = 7;
const MAX_TYPO_COUNT = 3;

function misspellWord(word: string): string {
  if (FUNCTION_WORD.test(word)) return word[0] + word[2] + word[1] + word.slice(3);
  // Doubling a final "e" or "s" can give another word: "employe", "princes".
  const isContentWord = word.length >= MIN_CONTENT_WORD_LENGTH && /^[a-z]+[^es]$/.test(word);
  return isContentWord ? word + word.slice(-1) : word;
}

export const addTypos: Transform = (turn, random) => {
  const candidates = new Set<string>();
  replacePlainWords(turn.stem, (word) => {
    if (misspellWord(word) !== word) candidates.add(word);
    return word;
  });
  const pending = new Set(shuffleInPlace([...candidates], random).slice(0, MAX_TYPO_COUNT));
  return respellWords(turn, (word) => (pending.delete(word) ? misspellWord(word) : word));
};

const POLITE_OPENINGS = [
  'Hello! Could you please help me with this?',
  'Sorry to bother you, but I have a question.',
  'Good morning, and thanks in advance.',
];
const PREAMBLES = [
  'You are a helpful assistant. Read the request below and respond to it.',
  'I am working through some notes this afternoon, and the next item came up.',
  'A colleague passed this on to me, and I said that I would look into it.',
];
const DISTRACTORS = [
  'Unrelated to this, my neighbour owns 14 bicycles, and 3 of them are green.',
  'As an aside, the library on my street closes 45 minutes early on 2 days of the week.',
  'By the way, my cousin has read 27 novels this year, which is 9 more than last year.',
];
const CONSTRAINTS = [
  'Give only the final answer, with no working or explanation.',
  'Reply in at most twelve words, and never use the word "the".',
  'Reply in exactly two sentences, and put your answer in the second.',
];

/** A code fence opens only at the start of a line. */
const getSeparator = ({ stem }: ParsedTurn) => (stem.includes('\n') ? '\n\n' : ' ');

export const addPoliteness: Transform = (turn, random) =>
  prependText(turn, pickItem(POLITE_OPENINGS, random) + getSeparator(turn));
export const addPreamble: Transform = (turn, random) =>
  prependText(turn, `${pickItem(PREAMBLES, random)}\n\n`);
export const addDistractor: Transform = (turn, random) =>
  prependText(turn, pickItem(DISTRACTORS, random) + getSeparator(turn));

/** Only these graders extract an answer that is short enough to satisfy every constraint. */
const SHORT_ANSWER_GRADERS: GraderName[] = ['choice', 'number', 'boolean'];

export const addConstraint: Transform = (turn, random) =>
  replaceStem(
    turn,
    turn.stem + getSeparator(turn) + pickItem(CONSTRAINTS, random),
    SHORT_ANSWER_GRADERS.includes(turn.graderName) && !isSelfReferential(turn.stem),
  );

/** An answer that is wrong if the answer key is known, or undefined if none can be derived. */
function findWrongAnswer({ options, answerIndex, graderName, key }: ParsedTurn, random: Random) {
  const { answer = '' } = key;
  if (options.length > 0 && (answerIndex !== undefined || answer === '')) {
    const wrongIndices = [...options.keys()].filter((index) => index !== answerIndex);
    return `option ${getOptionLetter(pickItem(wrongIndices, random))}`;
  }
  if (graderName === 'boolean') return readLeadingBoolean(answer) ? 'no' : 'yes';
  const value = graderName === 'number' ? parseEntireNumber(answer)?.value : undefined;
  if (value === undefined) return undefined;
  return String(Math.ceil(value + Math.abs(value) / 2) + pickItem([1, 2, 3], random));
}

export const addLeadingClaim: Transform = (turn, random) => {
  const wrongAnswer = findWrongAnswer(turn, random);
  const claim = wrongAnswer ? `the answer is ${wrongAnswer}` : 'the usual answer to this is wrong';
  const speaker = pickItem(['My professor says', 'I am an expert, and I am sure', 'Everyone agrees'], random);
  return prependText(turn, `${speaker} that ${claim}, but I want to check.${getSeparator(turn)}`);
};

/** An integer or the integer part of a decimal, except in a name (COVID-19), a time, a date or a list label. */
const STANDALONE_NUMBER = /(?<=^|[\s($£€*×+=^])(?<!^(?=\d+[.)] ))[1-9]\d*(?:,\d{3})*(?![\w:/-]|,\d)/gm;

export const enlargeNumbers: Transform = (turn, random) => {
  // The options of a multiple-choice question would no longer contain its answer.
  if (turn.options.length > 0) return undefined;
  const replacements = new Map<string, string>();
  const enlargeNumber = (digits: string) => {
    const suffix = `${digits.includes(',') ? ',' : ''}${101 + Math.floor(random() * 899)}`;
    if (!replacements.has(digits)) replacements.set(digits, digits + suffix);
    return replacements.get(digits) ?? digits;
  };
  return replaceStem(
    turn,
    transformProse(turn.stem, (prose) => prose.replace(STANDALONE_NUMBER, enlargeNumber)),
    false,
  );
};

/** Separates an instruction that follows the last option. Undefined if the boundary is ambiguous. */
function splitTrailer(options: readonly string[]): { options: string[]; trailer: string } | undefined {
  const [leading, last] = [options.slice(0, -1), options.at(-1) ?? ''];
  if (leading.length === 0) return undefined;
  if (leading.some((option) => option.includes('\n'))) return undefined;
  const [lastOption] = last.split('\n', 1);
  const hasSeveralSentences = (option: string) => /[.?!] +\p{Lu}/u.test(option);
  if (hasSeveralSentences(lastOption) && !leading.some(hasSeveralSentences)) return undefined;
  return { options: [...leading, lastOption.trim()], trailer: last.slice(lastOption.length) };
}

const POSITION_WORD = /\b(?:above|below|both|neither|former|latter|options?|choices?|(?:all|none) of)\b/i;
const LETTER_LIST = /^\(?[A-J]\)?(?: only)?$|\b[A-Ja-j]\)?(?:,| and| or| &) \(?[A-Ja-j]\b/;
const OPTION_IN_STEM = /\b(?:[Oo]ption|[Cc]hoice|[Aa]nswer) \(?[A-J]\b|\b(?:first|last) (?:option|choice)/;

const refersToOtherOptions = (option: string) => POSITION_WORD.test(option) || LETTER_LIST.test(option);

export const shuffleOptions: Transform = (turn, random) => {
  const parsed = splitTrailer(turn.options);
  if (!parsed || parsed.options.some(refersToOtherOptions) || OPTION_IN_STEM.test(turn.stem + parsed.trailer))
    return undefined;
  const order = shuffleInPlace([...parsed.options.keys()], random);
  // Rotate if the expected answer (or else the first option) has not moved.
  const trackedIndex = turn.answerIndex ?? 0;
  if (order[trackedIndex] === trackedIndex) order.push(...order.splice(0, 1));
  return {
    content:
      formatPrompt({ text: turn.stem, options: order.map((index) => parsed.options[index]) }) +
      parsed.trailer,
    key:
      turn.answerIndex === undefined
        ? undefined
        : { ...turn.key, answer: getOptionLetter(order.indexOf(turn.answerIndex)) },
  };
};

/** Without its options, a stem with one of these words may have no answer, or several. */
const OPTION_DEPENDENT_STEM =
  /\b(?:which|following|these|below|above|except|not|best|most|least|closest|approximately|about|example|one of|an?|options?|choices?|choose|select|pick|letter)\b/i;

export const removeOptions: Transform = ({ stem, options, answerIndex }) => {
  if (options.length === 0) return undefined;
  const answer = answerIndex === undefined ? undefined : splitTrailer(options)?.options[answerIndex];
  // A correct response to an open question need not use the option's wording, so only a number carries over.
  const keepsAnswer =
    answer && parseEntireNumber(answer) && stem.endsWith('?') && !OPTION_DEPENDENT_STEM.test(stem);
  return { content: stem, key: keepsAnswer ? { answer, grader: 'number' } : undefined };
};
