import { getRiskLevel } from '../../../core/scoring/risk.ts';
import { SCORERS } from '../../../core/scoring/scorers/index.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { assertNotInput } from '../../runtime/output-paths.ts';
import type { Cell } from '../../tables/cell.ts';
import { writeTable } from '../../tables/write-table.ts';
import type { ScoredRows, RowScores } from './scored-rows.ts';
import type { ScoredRowsView } from './view.ts';

const SCORE_COLUMNS = Object.entries<(scores: RowScores) => Cell>({
  togmal_score: ({ verdict }) => verdict,
  togmal_risk: ({ risk }) => risk,
  togmal_basis: ({ basis }) => basis,
  togmal_unfamiliar: ({ unfamiliar }) => unfamiliar,
  togmal_familiarity: ({ familiarity }) => familiarity,
  ...Object.fromEntries(SCORERS.map((scorer) => [`togmal_${scorer}`, (scores: RowScores) => scores[scorer]])),
  togmal_low: ({ low }) => low,
  togmal_high: ({ high }) => high,
  togmal_adaptive_risk: ({ adaptive }) => getRiskLevel(adaptive),
  togmal_domain: ({ domain }) => domain,
  togmal_truncated: ({ truncated }) => truncated,
  togmal_confidence: ({ confidence }) => confidence,
  togmal_score_low: ({ verdictLow }) => verdictLow,
  togmal_score_high: ({ verdictHigh }) => verdictHigh,
  togmal_caution: ({ caution }) => caution.raised,
  togmal_caution_reason: ({ caution }) => caution.reason,
  togmal_task_kinds: ({ taskKinds }) => taskKinds.join(', '),
  togmal_models_tested: ({ outcomes }) => (outcomes ? outcomes.tested : 0),
  togmal_models_failed: ({ outcomes }) => (outcomes ? outcomes.failed : 0),
});

/**
 * Writes the rows of `view`, input columns first. Existing score columns in the input are overwritten in place.
 * `togmal_score` is the failure probability of `togmal_model`, or of the whole panel where that is null.
 */
export function exportScores(
  scored: ScoredRows,
  view: ScoredRowsView,
  path: string,
  report: ReportProgress,
): Promise<number> {
  const { path: inputPath, model } = scored.input;
  assertNotInput(path, inputPath);
  const { rowNumbers } = scored.find(view);
  return writeTable(path, {
    columns: [
      ...new Set([...scored.columns, ...SCORE_COLUMNS.map(([name]) => name), 'togmal_error', 'togmal_model']),
    ],
    *rows() {
      let done = 0;
      for (const { cells, scores, error } of scored.rows(rowNumbers)) {
        report({ step: 'Writing the scores', done: done++, total: rowNumbers.length });
        const scoreCells = SCORE_COLUMNS.map(([name, getCell]) => [name, scores && getCell(scores)] as const);
        yield { ...cells, ...Object.fromEntries(scoreCells), togmal_error: error, togmal_model: model };
      }
    },
  });
}
