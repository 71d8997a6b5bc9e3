// Prevents CSV formula injection: spreadsheets evaluate a cell that starts with one of these characters, unless an
// apostrophe precedes it. Text that already has such apostrophes gets one more, so that escaping round-trips
// exactly.
const FORMULA_PREFIX = /^'*[=+\-@\t\r]/;
const PLAIN_NUMBER = /^[+-]\d+(\.\d+)?(e[+-]?\d+)?$/i;

export function escapeFormula(text: string): string {
  return FORMULA_PREFIX.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;
}

export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA_PREFIX.test(text) ? text.slice(1) : text;
}
