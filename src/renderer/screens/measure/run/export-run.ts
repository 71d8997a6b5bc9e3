import type { RunSummary } from '../../../../engine/features/measure/summary.ts';
import { callOperation } from '../../../rpc/client.ts';
import { saveTable, type TableFormat } from '../../../state/save-table.ts';
import { buildFileName } from '../../../text/format.ts';

export function exportRun({ id, name }: RunSummary, table: 'responses' | 'audit', format: TableFormat) {
  return saveTable(buildFileName(`${name} ${table}`, format), (file) =>
    callOperation('measure.export', { id, file, table }),
  );
}
