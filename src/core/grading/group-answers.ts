import { extractBoolean, extractChoice } from './extract-choice.ts';
import { extractNumber } from './extract-number.ts';
import { listStatedAnswers, normalizeAnswer, splitSentences, getTail } from './final-answer.ts';
import { listOptions } from './grade.ts';

export type AnswerKind = 'choice' | 'number' | 'boolean' | 'text';

export interface AnswerGroups {
  kind: AnswerKind;
  /** Largest first. `members` are indices into the responses; one with no comparable answer is in no group. */
  groups: { answer: string; members: number[] }[];
}

/** A longer response with no stated answer is an essay or a program, which word overlap cannot compare. */
const MAX_TEXT_ANSWER_LENGTH = 600;
const STOP_WORDS = new Set(
  'is are was were be been it its s of in on at to by for from with and or as that this which who called known named'.split(
    ' ',
  ),
);

function extractTextAnswer(response: string): string | undefined {
  return (
    listStatedAnswers(response)[0] ||
    (response.length <= MAX_TEXT_ANSWER_LENGTH ? splitSentences(response)[0] : undefined)
  );
}

/** Returns a test of whether two sentences say the same, by the overlap coefficient of their words not in `prompt`. */
function createTextComparator(prompt: string) {
  const promptWords = new Set(normalizeAnswer(getTail(prompt)).split(' '));
  const listNewWords = (text: string) => [
    ...new Set(
      normalizeAnswer(text)
        .split(' ')
        .filter((word) => !promptWords.has(word) && !STOP_WORDS.has(word)),
    ),
  ];
  const isNegated = (text: string) => /\b(?:not|no|never|cannot)\b|n['’]t\b/i.test(text);
  return (first: string, second: string): boolean => {
    if (normalizeAnswer(first) === normalizeAnswer(second)) return true;
    if (isNegated(first) !== isNegated(second)) return false;
    const [shorter, longer] = [listNewWords(first), listNewWords(second)].sort((a, b) => a.length - b.length);
    return shorter.filter((word) => longer.includes(word)).length > shorter.length / 2;
  };
}

function extractAnswers(prompt: string, responses: readonly (string | null)[]) {
  const extractAll = (extract: (response: string) => string | undefined) =>
    responses.map((response) => (response === null ? undefined : extract(response)));
  const isMajority = (answers: (string | undefined)[]) =>
    answers.filter((answer) => answer !== undefined).length >
    responses.filter((response) => response !== null).length / 2;

  const options = listOptions(prompt);
  if (options.length > 0)
    return { kind: 'choice', answers: extractAll((text) => extractChoice(text, options)) } as const;
  const booleans = extractAll((text) => {
    const value = extractBoolean(text);
    return value === undefined ? undefined : value ? 'yes' : 'no';
  });
  if (isMajority(booleans)) return { kind: 'boolean', answers: booleans } as const;

  const numbers = extractAll((text) => {
    const number = extractNumber(text, prompt);
    if (number?.integer !== undefined) return String(number.integer);
    return number && Number.isFinite(number.value) ? String(Number(number.value.toPrecision(15))) : undefined;
  });
  const asksForNumber =
    /\bhow (?:many|much|old|far)\b|\b(?:what|which) (?:year|number)\b|\b(?:calculate|compute)\b|\d ?[-+*/×÷^] ?\d/i.test(
      getTail(prompt),
    );
  const statedNumbers = extractAll(
    (text) => /^\W{0,4}\d/.exec(listStatedAnswers(text)[0] ?? (text.length < 20 ? text : ''))?.[0],
  );
  if (isMajority(numbers) && (asksForNumber || isMajority(statedNumbers)))
    return { kind: 'number', answers: numbers } as const;
  return { kind: 'text', answers: extractAll(extractTextAnswer) } as const;
}

/** Groups equivalent answers to a prompt that has no expected answer. Pass null for an incomplete response. */
export function groupAnswers(prompt: string, responses: readonly (string | null)[]): AnswerGroups {
  const { kind, answers } = extractAnswers(prompt, responses);
  const isEquivalent = kind === 'text' ? createTextComparator(prompt) : Object.is;
  const groups: AnswerGroups['groups'] = [];
  answers.forEach((answer, index) => {
    if (answer === undefined) return;
    const group = groups.find((candidate) => isEquivalent(candidate.answer, answer));
    if (group) group.members.push(index);
    else groups.push({ answer, members: [index] });
  });
  return { kind, groups: groups.sort((a, b) => b.members.length - a.members.length) };
}
