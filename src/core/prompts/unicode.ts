/** No written language stacks this many marks on one character. */
const MAX_MARK_COUNT = 100;

/** The half-width voicing marks U+FF9E and U+FF9F are letters that NFKC turns into combining marks. */
const MARK_RUN = new RegExp(`[\\p{M}\\uff9e\\uff9f]{1,${MAX_MARK_COUNT}}`, 'gu');

/**
 * `String.normalize` in linear time. Canonical reordering is quadratic in the length of a run of combining marks, so
 * a longer run than `MAX_MARK_COUNT` is normalized in segments.
 */
export function normalizeUnicode(text: string, form: 'NFC' | 'NFKC' | 'NFKD' = 'NFC'): string {
  if (text.length <= MAX_MARK_COUNT) return text.normalize(form);
  let [normalized, start] = ['', 0];
  for (const { 0: marks, index } of text.matchAll(MARK_RUN)) {
    if (marks.length < MAX_MARK_COUNT || [...marks].length < MAX_MARK_COUNT) continue;
    normalized += text.slice(start, index + marks.length).normalize(form);
    start = index + marks.length;
  }
  return normalized + text.slice(start).normalize(form);
}
