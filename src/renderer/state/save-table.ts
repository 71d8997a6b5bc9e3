import type { OperationInput } from '../../engine/api/operations.ts';
import type { FileHandle } from '../../shared/protocol.ts';
import { callOperation } from '../rpc/client.ts';
import { saveAs } from '../rpc/platform.ts';
import { formatCount } from '../text/format.ts';
import { showToast } from './toasts.svelte.ts';

export const TABLE_FORMATS = ['csv', 'jsonl', 'parquet'] as const;

export type TableFormat = (typeof TABLE_FORMATS)[number];

/** Prompts for a destination, calls `write` with its handle, and shows the written row count in a toast. */
export async function saveTable(
  fileName: string,
  write: (file: FileHandle) => Promise<{ rows: number }>,
): Promise<void> {
  await saveAs(fileName, async (file) => {
    const { rows: rowCount } = await write(file);
    showToast(`Saved ${formatCount(rowCount, 'row')} to ${file.name}.`);
  });
}

/** `saveTable` for `rows` held in the renderer. The keys of `rows[0]` are the column names. */
export function saveRows(fileName: string, rows: OperationInput<'table.save'>['rows']): Promise<void> {
  return saveTable(fileName, (file) =>
    callOperation('table.save', { file, columns: Object.keys(rows[0]), rows }),
  );
}
