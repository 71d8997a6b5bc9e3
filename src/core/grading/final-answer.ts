import { normalizeUnicode } from '../prompts/unicode.ts';

/** Extraction reads this many characters from the end of a response, which bounds its running time. */
const TAIL_LENGTH = 8000;
const MAX_STATEMENT_LENGTH = 300;

/** Each pattern ends where a stated answer begins. */
const ANSWER_MARKER =
  /"(?:final[ _])?answer"\s{0,9}:\s{0,9}|\\boxed\{|^#### (?=[-$]?\d[\d,.]*$)|\b(?:answer|(?:correct|best) (?:option|choice))(?:[*_ ]{0,3}:|\*{0,2} (?:(?:to|for) [^.\n]{1,80}? )?(?:is|would be|must be|should be)\b:?)[\s*_:]{0,9}/gim;

export const getTail = (text: string): string => text.slice(-TAIL_LENGTH).trim();

/** Separates inline reasoning, which ends at the last `</think>`. Some templates omit the opening tag. */
export function splitReasoning(content: string): { reasoning: string; text: string } {
  const closingIndex = content.lastIndexOf('</think>');
  const removeOpeningTag = (reasoning: string) => reasoning.replace(/^\s*<think>/, '').trim();
  if (closingIndex >= 0) {
    return {
      reasoning: removeOpeningTag(content.slice(0, closingIndex)),
      text: content.slice(closingIndex + '</think>'.length).trim(),
    };
  }
  return /^\s*<think>/.test(content)
    ? { reasoning: removeOpeningTag(content), text: '' }
    : { reasoning: '', text: content.trim() };
}

function readUntilClosingBrace(text: string): string {
  let depth = 1;
  for (let index = 0; index < text.length; index++) {
    depth += Number(text[index] === '{') - Number(text[index] === '}');
    if (depth === 0) return text.slice(0, index);
  }
  return text;
}

/** A base model may follow its answer with a question of its own, and answer that too. */
function removeContinuation(response: string): string {
  const answerIndex = response.search(ANSWER_MARKER);
  const offset = answerIndex < 0 ? -1 : response.slice(answerIndex).search(/\n(?:Question|Q|User|Human):/);
  return offset < 0 ? response : response.slice(0, answerIndex + offset);
}

/** The texts that `response` states as its answer ("The answer is …", `\boxed{…}`, `"answer": …`), last first. */
export function listStatedAnswers(response: string): string[] {
  const tail = getTail(removeContinuation(response));
  const statements = [...tail.matchAll(ANSWER_MARKER)].map(({ 0: marker, index }) => {
    const rest = tail.slice(index + marker.length, index + marker.length + MAX_STATEMENT_LENGTH);
    if (marker.startsWith('\\')) return readUntilClosingBrace(rest);
    if (marker.startsWith('"')) return /^"([^"]*)/.exec(rest)?.[1] ?? rest.split(/[\n}]|, *"/)[0];
    return splitSentences(rest.replace(/^(?:\\\[|\$\$)\s*/, ''))[0] ?? '';
  });
  return statements.map((statement) => statement.trim()).reverse();
}

export const splitSentences = (text: string): string[] =>
  text
    .split(/\n|(?<=[.!?]) (?=[\p{Lu}\p{Lo}*"(])/u)
    .map((sentence) => sentence.trim())
    .filter(Boolean);

/** Lower case, without accents, punctuation or articles. Signs and separators that change a value are kept. */
export function normalizeAnswer(text: string): string {
  const words = normalizeUnicode(text, 'NFKD')
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .match(/(?:(?<![\p{L}\p{N}])-)?\d+(?:\.\d+)?|[\p{L}\p{M}]+(?:\+\+|#)?|[^\p{P}\s`$\p{C}]/gu);
  if (!words) return text.trim();
  const contentWords = words.filter((word) => !/^(?:a|an|the)$/.test(word));
  return (contentWords.length > 0 ? contentWords : words).join(' ');
}

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** Whether `text` has `phrase` as whole words, after `normalizeAnswer`. */
export function containsPhrase(text: string, phrase: string): boolean {
  if (!/[\p{L}\p{N}]/u.test(phrase)) return phrase !== '' && text.includes(phrase);
  const boundary = UNSPACED_SCRIPT.test(phrase) ? '' : ' ';
  return ` ${normalizeAnswer(text)} `.includes(boundary + normalizeAnswer(phrase) + boundary);
}
