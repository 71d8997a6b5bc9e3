import { getTail, listStatedAnswers, splitSentences } from './final-answer.ts';

export interface ParsedNumber {
  /** As written, without its `scale`: 50 for "50%". NaN for an expression such as "2\sqrt{3}". */
  value: number;
  /** 0.01 for a percentage, 1e6 for "million", and so on; otherwise 1. */
  scale: number;
  text: string;
  /** Set for a plain integer, which may have more digits than `value` can hold. */
  integer?: bigint;
}

const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const SCALES: Record<string, number> = {
  '%': 0.01,
  percent: 0.01,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
};
const DECIMAL = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+`;
const NUMBER = new RegExp(
  String.raw`(?<sign>(?<![\w)])-)?(?<![\w.^])(?:(?<whole>\d+) (?=\d+/\d))?(?<digits>${DECIMAL})(?:(?:e|\s?(?:[×x*]|\\times)\s?10\^)\{?(?<exponent>[-+]?\d+)\}?)?(?:\s?/\s?(?<denominator>${DECIMAL}))?(?:\s?(?<scale>%|(?:percent|thousand|million|billion)\b))?(?<symbol>\s?(?:\\+sqrt|√|\\+pi\b|π|\^(?!\{?\\+circ)))?`,
  'gi',
);

/** Rewrites LaTeX and typographic notation as plain digits, signs and slashes. */
const simplifyNotation = (text: string) =>
  text
    .replaceAll('−', '-')
    .replace(/\\{1,2}[dt]?frac\{(-?[\d.]+)\}\{([\d.]+)\}/g, '$1/$2')
    .replace(/\{,\}|,\\!/g, ',')
    .replace(/\\?[$€£]|\\(?=%)/g, '');

export function listNumbers(text: string): ParsedNumber[] {
  return [...simplifyNotation(text).matchAll(NUMBER)].map(({ 0: matched, groups = {}, index, input }) => {
    const { sign, whole = '0', digits, exponent = '0', denominator = '1', scale = '', symbol } = groups;
    const parse = (decimal: string) => Number(decimal.replaceAll(',', ''));
    const magnitude = Number(whole) + parse(`${digits}e${exponent}`) / parse(denominator);
    const isExpression =
      symbol !== undefined || /(?:sqrt[{(]?|√\(?)$/.test(input.slice(Math.max(0, index - 5), index));
    return {
      value: isExpression ? NaN : sign ? -magnitude : magnitude,
      scale: SCALES[scale.toLowerCase()] ?? 1,
      text: matched,
      integer: !isExpression && /^-?[\d,]+$/.test(matched) ? BigInt(matched.replaceAll(',', '')) : undefined,
    };
  });
}

/** The number that is the whole of `text`, apart from a currency sign. Undefined for any other text. */
export function parseEntireNumber(text: string): ParsedNumber | undefined {
  const [number] = text.length > 64 ? [] : listNumbers(text);
  return number?.text === simplifyNotation(text).trim() && Number.isFinite(number.value) ? number : undefined;
}

function findNumberWord(text: string): ParsedNumber | undefined {
  const words = text.toLowerCase().match(/[a-z-]+/g) ?? [];
  const word = words.find((candidate) => NUMBER_WORDS.includes(candidate));
  return word === undefined ? undefined : { value: NUMBER_WORDS.indexOf(word), scale: 1, text: word };
}

/** The first number after the last equals sign of `text`, if it has one. */
const findResult = (text: string): ParsedNumber | undefined =>
  /[=≈]/.test(text) ? listNumbers(text.split(/[=≈]/).at(-1) ?? '')[0] : undefined;

/**
 * The number that `response` gives as its answer. Without a stated answer it is taken from the last sentence
 * that has a number, preferring one in bold, then a result, then one that `prompt` does not contain.
 */
export function extractNumber(response: string, prompt: string): ParsedNumber | undefined {
  for (const statement of listStatedAnswers(response)) {
    const number = findResult(statement) ?? listNumbers(statement)[0] ?? findNumberWord(statement);
    // A short statement such as "infinite" is the answer, whatever numbers the reasoning has.
    if (number || /^\S+(?: \S+)?$/.test(statement)) return number;
  }
  const sentences = splitSentences(getTail(response));
  const parseStandaloneNumber = (line = '') => parseEntireNumber(line.replace(/\*|\.$/g, ''));
  // "1." on its own starts a numbered list.
  const standaloneNumber =
    parseStandaloneNumber(sentences.at(-1)) ??
    (sentences[0] === '1.' ? undefined : parseStandaloneNumber(sentences[0]));
  if (standaloneNumber) return standaloneNumber;

  const sentence = sentences.findLast((candidate) => /\d/.test(candidate));
  if (sentence === undefined)
    return findNumberWord(sentences.at(-1) ?? '') ?? findNumberWord(sentences[0] ?? '');
  const numbers = listNumbers(sentence);
  const promptValues = new Set(listNumbers(getTail(prompt)).map(({ value }) => value));
  return (
    findResult(sentence) ??
    listNumbers(/\*\*([^*]*\d[^*]*)\*\*/.exec(sentence)?.[1] ?? '')[0] ??
    numbers.find(({ value }) => !promptValues.has(value)) ??
    numbers[0]
  );
}
