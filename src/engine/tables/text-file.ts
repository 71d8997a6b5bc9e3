import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { checkLimit } from './limits.ts';

const ENCODING_BY_BYTE_ORDER_MARK = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** A strict decoder for the encoding that the byte-order mark in `firstBytes` names, or else for `encoding`. */
function createDecoder(firstBytes: Buffer, encoding = 'utf-8') {
  const prefix = firstBytes.toString('hex', 0, 3);
  const marked = Object.entries(ENCODING_BY_BYTE_ORDER_MARK).find(([mark]) => prefix.startsWith(mark));
  return new TextDecoder(marked?.[1] ?? encoding, { fatal: true });
}

export async function* readChunks(path: string, encoding?: string): AsyncGenerator<string, void> {
  let decoder: ReturnType<typeof createDecoder> | undefined;
  for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
    decoder ??= createDecoder(bytes, encoding);
    yield decoder.decode(bytes, { stream: true });
  }
  yield decoder?.decode() ?? '';
}

export async function readText(path: string, encoding?: string): Promise<string> {
  checkLimit('inMemoryBytes', (await stat(path)).size);
  let text = '';
  for await (const chunk of readChunks(path, encoding)) text += chunk;
  return text;
}

export interface Line {
  number: number;
  text: string;
}

/**
 * Yields the lines that have content. Node's `readline` would also split at U+2028, which JSON strings may
 * contain.
 */
export async function* readLines(path: string, encoding?: string): AsyncGenerator<Line, void> {
  let lineNumber = 1;
  let text = '';
  let hasTrailingCarriageReturn = false;
  for await (const chunk of readChunks(path, encoding)) {
    const [first, ...remainingLines] = (hasTrailingCarriageReturn ? chunk.replace(/^\n/, '') : chunk).split(
      /\r\n?|\n/,
    );
    hasTrailingCarriageReturn = chunk.endsWith('\r');
    text += first;
    checkLimit('rowBytes', text.length, `line ${lineNumber}`);
    for (const nextLine of remainingLines) {
      if (hasContent(text)) yield { number: lineNumber, text };
      lineNumber++;
      text = nextLine;
    }
  }
  if (hasContent(text)) yield { number: lineNumber, text };
}

/** False for a blank line or a Markdown code fence, which text copied from a chat or a README may include. */
export function hasContent(line: string): boolean {
  return !/^(```\w*)?$/.test(line.trim());
}
