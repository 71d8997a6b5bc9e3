/** In characters. Shorter prefixes, such as "Question:", barely affect a prompt's embedding. */
const MIN_PREFIX_LENGTH = 60;
const MIN_PROMPT_COUNT = 3;

export function findLongestCommonPrefix(texts: string[]): string {
  return texts.reduce((common, text) => {
    let length = 0;
    while (length < common.length && common[length] === text[length]) length++;
    return common.slice(0, length);
  }, texts[0] ?? '');
}

/**
 * The prefix common to all `prompts`, cut at the end of a line, sentence or label; null if it is shorter than
 * `MIN_PREFIX_LENGTH`.
 */
export function findSharedPromptPrefix(prompts: string[]): string | null {
  const distinct = [...new Set(prompts)];
  if (distinct.length < MIN_PROMPT_COUNT) return null;
  const end = [...findLongestCommonPrefix(distinct).matchAll(/[.:?!]\s|\n/g)].at(-1);
  const length = end ? end.index + end[0].length : 0;
  return length >= MIN_PREFIX_LENGTH ? distinct[0].slice(0, length) : null;
}
