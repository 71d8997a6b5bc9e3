import json5 from 'json5';
import { getErrorMessage } from '../../shared/errors.ts';
import type { Cell } from './cell.ts';
import { ExactNumber, parseExactNumber } from './exact-number.ts';
import { checkLimit } from './limits.ts';

/** Checks the depth before parsing, because the parser could run out of memory first. */
function checkNestingDepth(json: string): void {
  let depth = 0;
  let isInString = false;
  for (let offset = 0; offset < json.length; offset++) {
    const character = json[offset];
    if (character === '"') isInString = !isInString;
    else if (isInString) offset += character === '\\' ? 1 : 0;
    else if (character === '[' || character === '{') checkLimit('nesting', ++depth);
    else if (character === ']' || character === '}') depth--;
  }
}

const STRING_OR_TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\b(?:NaN|None|True|False)\b|(?<![\w.+-])-?[1-9]\d{15,}(?![\w.])/g;
const JSON_BY_PYTHON_LITERAL: Record<string, string> = {
  NaN: 'null',
  None: 'null',
  True: 'true',
  False: 'false',
};

function parseStrictJson(json: string): Cell {
  // A reviver makes parsing several times slower, so it is used only if some number needs it.
  const longNumbers = json.match(/\d[\d.]{15,}/g) ?? [];
  if (!longNumbers.some((source) => parseExactNumber(source) instanceof ExactNumber))
    return JSON.parse(json) as Cell;
  return JSON.parse(json, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && context?.source ? parseExactNumber(context.source) : value,
  ) as Cell;
}

function parseLenientJson(json: string): Cell {
  const translated = json.replace(STRING_OR_TOKEN, (token) => JSON_BY_PYTHON_LITERAL[token] ?? token);
  try {
    return parseStrictJson(translated);
  } catch {
    // JSON5 does not expose a number's source, so a long integer keeps its digits as a string.
    return json5.parse<Cell>(
      translated.replace(STRING_OR_TOKEN, (token) => (/^[-\d]/.test(token) ? `"${token}"` : token)),
    );
  }
}

/**
 * Parses JSON, and also Python output and hand-written files: NaN, None, single quotes, comments, trailing
 * commas. No number loses digits.
 */
export function parseJsonText(json: string): Cell {
  checkNestingDepth(json);
  try {
    return parseStrictJson(json);
  } catch {
    try {
      return parseLenientJson(json);
    } catch (error) {
      throw new Error(`it is not valid JSON (${getErrorMessage(error).replace('JSON5: ', '')})`, {
        cause: error,
      });
    }
  }
}

/** Parses `text`; undefined if it is not valid JSON or JSON5. */
export function tryParseJson(text: string): Cell | undefined {
  try {
    return parseJsonText(text);
  } catch {
    return undefined;
  }
}
