import { hasPromptColumnName } from '../header.ts';
import type { ReadOptions, RowSource } from '../table.ts';
import { readLines } from '../text-file.ts';
import { openRowSource as readDelimited } from './delimited.ts';

/** True if the first non-empty line is a tab-separated header with a prompt column. */
async function hasTabSeparatedHeader(path: string, encoding?: string): Promise<boolean> {
  for await (const { text } of readLines(path, encoding)) {
    const names = text.split('\t');
    return names.length > 1 && hasPromptColumnName(names);
  }
  return false;
}

/** Reads one prompt per line, or a tab-separated table, which Excel saves with the extension `.txt`. */
export async function openRowSource(path: string, { encoding }: ReadOptions): Promise<RowSource> {
  if (await hasTabSeparatedHeader(path, encoding)) return readDelimited(path, { encoding });
  return {
    async *rows() {
      for await (const { number, text } of readLines(path, encoding))
        yield { number, cells: { prompt: text } };
    },
  };
}
