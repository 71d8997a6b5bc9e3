import { callOperation } from '../../rpc/client.ts';
import { saveTable } from '../../state/save-table.ts';
import type { Explorer } from './explorer.svelte.ts';

/** Exports the catalog rows at the indices `rows`, in that order. */
export function exportRows({ catalog }: Explorer, rows: Int32Array, fileName: string): Promise<void> {
  const ids = rows.map((row) => catalog.ids[row]);
  return saveTable(fileName, (file) =>
    callOperation(ids.some((id) => id < 0) ? 'explore.exportGroups' : 'bank.export', { file, ids }),
  );
}
