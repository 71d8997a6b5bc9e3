import { estimateFailureRate, fitScoreCorrection } from '../../../core/grading/audit.ts';
import { computeMeanBy } from '../../../core/math/records.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { Database } from '../../storage/database.ts';
import { listGradedCells } from './counts.ts';
import { getItem, iterateItems, type Run } from './run-store.ts';
import { COVERAGE, type Page } from './schema.ts';
import { describeItemBriefly, slicePage } from './views.ts';

export interface AuditRow {
  item: number;
  /** The failure probability from the text. */
  predicted: number;
  /** 1 for a fail and 0 for a pass; null for a row that is not in the sample or has no grade. */
  measured: number | null;
  /** `measured` if set, and otherwise `predicted` recalibrated on the sample. Null until a row is graded. */
  corrected: number | null;
}

/** Every row of the audited file, in its order, from the current grades. */
export function listAuditRows(db: Database, { id, kind, name }: Run): AuditRow[] {
  if (kind !== 'audit') throw new TogmalError('invalid-input', `"${name}" is not an audit.`);
  const grades = new Map(listGradedCells(db, id).map(({ item, failureRate }) => [item, failureRate]));
  const rows = Array.from(iterateItems(db, id, true), ({ item, predicted = [] }) => ({
    item,
    predicted: predicted[0],
    measured: grades.get(item) ?? null,
  }));
  const correctScore = fitScoreCorrection(
    rows.flatMap(({ predicted, measured }) => (measured === null ? [] : [{ predicted, failed: measured }])),
  );
  return rows.map((row) => ({
    ...row,
    corrected: grades.size === 0 ? null : (row.measured ?? correctScore(row.predicted)),
  }));
}

export function getAudit(db: Database, run: Run, page: Page) {
  const rows = listAuditRows(db, run);
  const [passed, failed] = [0, 1].map((value) => rows.filter(({ measured }) => measured === value).length);
  const counts = { rowCount: rows.length, passed, failed, ungraded: run.promptCount - passed - failed };
  const sorted = rows.toSorted((a, b) => (b.corrected ?? b.predicted) - (a.corrected ?? a.predicted));
  return {
    ...counts,
    sampleSize: run.promptCount,
    failureRate: estimateFailureRate(counts, COVERAGE),
    coverage: COVERAGE,
    predictedRate: computeMeanBy(rows, ({ predicted }) => predicted),
    rows: slicePage(sorted, page).map((row) => ({
      ...describeItemBriefly(getItem(db, run.id, row.item)),
      ...row,
    })),
  };
}
