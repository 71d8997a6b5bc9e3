import { resolveGrader } from '../../../core/grading/grade.ts';
import type { Database } from '../../storage/database.ts';
import { writeTable } from '../../tables/write-table.ts';
import { listAuditRows } from './audit.ts';
import { ResponseStore } from './response-store.ts';
import { iterateItems, type Run } from './run-store.ts';

const RESPONSE_COLUMNS =
  'row prompt answer grader model sample correct grade graded_by reason response reasoning predicted duration_ms'.split(
    ' ',
  );
const AUDIT_COLUMNS = 'row prompt answer sampled predicted measured corrected'.split(' ');

/** One row for each response, in the long format that an import reads. */
export function exportResponses(db: Database, run: Run, path: string): Promise<number> {
  const responses = new ResponseStore(db, run.id);
  function* generateRows() {
    for (const item of iterateItems(db, run.id)) {
      const { row, prompt, answer, grader = resolveGrader(item).name, predicted } = item;
      for (const {
        model,
        sample,
        grade,
        isCorrected,
        reason,
        text,
        reasoning,
        durationMs,
      } of responses.listByItem(item.item)) {
        yield {
          ...{ row, prompt, answer, grader, grade, reason, reasoning },
          model: run.models[model].label,
          sample: sample + 1,
          correct: grade === 'ungraded' ? null : Number(grade === 'pass'),
          graded_by: isCorrected ? 'user' : 'grader',
          response: text,
          predicted: predicted?.[model],
          duration_ms: durationMs,
        };
      }
    }
  }
  return writeTable(path, { columns: RESPONSE_COLUMNS, rows: generateRows });
}

/** One row for each row of the audited file. */
export function exportAudit(db: Database, run: Run, path: string): Promise<number> {
  const auditRows = listAuditRows(db, run);
  function* generateRows() {
    for (const { item, row, prompt, answer, isSelected } of iterateItems(db, run.id, true))
      yield { ...auditRows[item], row, prompt, answer, sampled: isSelected };
  }
  return writeTable(path, { columns: AUDIT_COLUMNS, rows: generateRows });
}
