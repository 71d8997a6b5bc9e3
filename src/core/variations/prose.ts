/** Code, TeX, URLs and quotations, whose exact characters may determine the answer. */
const VERBATIM_SPAN =
  /(```[^]*?(?:```|$)|`[^`\n]{1,500}`|\$\$[^$]{1,2000}\$\$|\$[^\d\s$][^$\n]{0,500}\$|https?:\/\/\S+|"[^"]{1,2000}"|“[^“”]{1,2000}”|(?<!\w)['‘][^'‘’\n]{1,200}['’](?!\w))/;

/** Applies `transform` to each part of `text` that is outside the verbatim spans. */
export const transformProse = (text: string, transform: (prose: string) => string): string =>
  text
    .split(VERBATIM_SPAN)
    .map((part, index) => (index % 2 === 0 ? transform(part) : part))
    .join('');

/** A common two-letter word, or a longer one with no inner capital. Excludes symbols such as pH and Co. */
const PLAIN_WORD = /(?<=^|\s)(?:\p{L}\p{Ll}{2,}|a[nst]|b[ey]|do|i[fnst]|o[fnr]|to|we)(?=[,.;:!?]?(?:\s|$))/gu;

export const replacePlainWords = (text: string, replace: (word: string) => string): string =>
  transformProse(text, (prose) => prose.replace(PLAIN_WORD, replace));

const SELF_REFERENCE =
  /\b(?:this|my|the (?:above|previous|whole|entire)) (?:sentence|question|prompt|message|request|text)\b|\b(?:repeat|verbatim)\b/i;
const TEXT_TASK =
  /\b(?:letters?|characters?|words?|vowels?|consonants?|strings?|(?:mis)?spel\w+|typos?|anagrams?|palindromes?|(?:upper|lower)[- ]?case|capitali[sz]\w+|reversed?|backwards?|proofread|gramma\w+|translate|\w{2}code|\w{2}crypt|cipher)\b/i;
const UNFENCED_CODE = /[{};]\s*$|^(?: {2}|\t)|\w\(\)|==|=>|\b(?:def|return|import|SELECT) /m;

/** True if `text` may be about itself, so that an added sentence can change its answer. */
export const isSelfReferential = (text: string): boolean => SELF_REFERENCE.test(text);

/** True if the answer to `text` may depend on the case or spelling of its prose. Errs towards true. */
export function isSpellingSensitive(text: string): boolean {
  const prose = text
    .split(VERBATIM_SPAN)
    .filter((_, index) => index % 2 === 0)
    .join('…');
  return isSelfReferential(text) || TEXT_TASK.test(prose) || UNFENCED_CODE.test(prose);
}
