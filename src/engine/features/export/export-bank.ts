import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { listRowIds } from '../../bank/listings.ts';
import type { Database } from '../../storage/database.ts';
import { writeTable } from '../../tables/write-table.ts';
import { openBankTable } from './bank-table.ts';

/**
 * Writes the questions `selectedIds` in order, each with all of its outcomes. Without `selectedIds`, writes
 * every stored row with only its own source's outcomes, so that reimporting the file reproduces each source.
 */
export async function exportBank(
  db: Database,
  path: string,
  report: ReportProgress,
  selectedIds?: Iterable<number>,
): Promise<number> {
  // A single read transaction, so that a concurrent import is either fully included or fully excluded.
  db.exec('BEGIN');
  try {
    const ids = [...(selectedIds ?? listRowIds(db))];
    if (!selectedIds && ids.length === 0) {
      throw new TogmalError(
        'needs-full-bank',
        'The built-in summary holds no questions to export. Fetch the public bank, or import your own results.',
      );
    }
    const table = openBankTable(db, ids, selectedIds ? 'question' : 'row');
    return await writeTable(path, {
      columns: table.columns,
      *rows() {
        for (const [done, id] of ids.entries()) {
          report({ step: 'Writing the questions', done, total: ids.length });
          yield* table.getRows(id);
        }
      },
    });
  } finally {
    db.exec('COMMIT');
  }
}
