import { getOptionLetter } from '../prompts/question.ts';
import {
  containsPhrase,
  getTail,
  listStatedAnswers,
  normalizeAnswer,
  splitSentences,
} from './final-answer.ts';

const removeMarkup = (text: string) =>
  text.replace(/\\(?:text|textbf|mathbf|boxed)\b|\\[()]|[*_`${}]/g, '').trim();

/** The letter that `text` starts with as a label: "B", "(b)", "B. Paris" or "option B", but not "A dog" or "I think". */
function readLeadingLetter(text: string): string | undefined {
  const rest = text.replace(/^(?:option|choice|letter) /i, '');
  const match =
    /^[(["']([A-Za-z])[)\]"']/.exec(rest) ??
    /^([A-Za-z])(?:[):]|\.(?!\w)|$)/.exec(rest) ??
    /^([B-HJ-Z])(?=[\s,])|^([AI])(?=,| [-–(]| (?:because|since|is|or)\b|\n)/.exec(rest);
  return (match?.[1] ?? match?.[2])?.toUpperCase();
}

const listLabeledLetters = (text: string): string[] => [
  ...new Set(
    [...text.matchAll(/(?<!\w)\(([A-Z])\)|\b(?:[Oo]ption|[Cc]hoice) ([A-Z])\b/g)].map(
      (match) => match[1] ?? match[2],
    ),
  ),
];

/** The letter of the only option whose text is in `text`. An option that is part of another match is ignored. */
export function findOptionByText(text: string, options: readonly string[]): string | undefined {
  const normalized = normalizeAnswer(text);
  const equalOptions = options.filter((option) => normalizeAnswer(option) === normalized);
  const matches =
    equalOptions.length > 0 ? equalOptions : options.filter((option) => containsPhrase(text, option));
  const longest = matches.filter(
    (option) => !matches.some((other) => other.length > option.length && containsPhrase(other, option)),
  );
  return longest.length === 1 ? getOptionLetter(options.indexOf(longest[0])) : undefined;
}

const HEDGED_CHOICE = /^\(?[A-Z]\)?,? (?:or|and) \(?[A-Z]\)?(?![\w'])/;

/** The option that `response` chooses, as a capital letter. With no `options`, any letter is accepted. */
export function extractChoice(response: string, options: readonly string[]): string | undefined {
  const keepValid = (letter: string | undefined) =>
    letter !== undefined && (options.length === 0 || letter <= getOptionLetter(options.length - 1))
      ? letter
      : undefined;
  const readLabel = (text: string) => {
    const letters = listLabeledLetters(text);
    return keepValid(readLeadingLetter(text)) ?? (letters.length === 1 ? keepValid(letters[0]) : undefined);
  };

  for (const statement of listStatedAnswers(response).map(removeMarkup)) {
    if (HEDGED_CHOICE.test(statement)) return undefined;
    const letter = readLabel(statement) ?? findOptionByText(statement, options);
    if (letter) return letter;
  }

  const text = removeMarkup(getTail(response));
  if (HEDGED_CHOICE.test(text)) return undefined;
  const lineLetters = new Set(
    text.split('\n').flatMap((line) => keepValid(readLeadingLetter(line.trim())) ?? []),
  );
  // Lines that start with several different letters list the options, and choose none.
  if (lineLetters.size === 1) return [...lineLetters][0];
  const sentences = splitSentences(text);
  const last = sentences.at(-1) ?? '';
  const lastLine = text.slice(text.lastIndexOf('\n') + 1).trim();
  if (lineLetters.size > 1 && lastLine.length > 3 && readLeadingLetter(lastLine)) return undefined;
  return (
    readLabel(last) ??
    keepValid(/\bis:? ([A-Z])[.)]?$/.exec(last)?.[1]) ??
    findOptionByText(last, options) ??
    (sentences.length <= 3 ? findOptionByText(sentences[0] ?? '', options) : undefined)
  );
}

const BOOLEAN_WORD = /^(?:(yes|true)|no|false)\b/i;

/** True for a leading "yes" or "true", and false for "no" or "false". */
export function readLeadingBoolean(text: string): boolean | undefined {
  const match = BOOLEAN_WORD.exec(text.replace(/^[\s*_"'`(]+/, ''));
  return match ? match[1] !== undefined : undefined;
}

/** The yes or no of `response`: stated as its answer, at its start, or as its last word. */
export function extractBoolean(response: string): boolean | undefined {
  const lastWord = /\p{L}+(?=\P{L}*$)/u.exec(response.slice(-40))?.[0] ?? '';
  return [...listStatedAnswers(response), response.slice(0, 40), lastWord]
    .map(readLeadingBoolean)
    .find((value) => value !== undefined);
}
