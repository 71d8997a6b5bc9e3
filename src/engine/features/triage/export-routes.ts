import type { Route, TriageRow } from '../../../core/triage/triage.ts';
import { assertNotInput } from '../../runtime/output-paths.ts';
import { writeTable } from '../../tables/write-table.ts';
import type { ScoredRows } from '../score-file/scored-rows.ts';
import { viewSchema } from '../score-file/view.ts';

const FIELD_BY_COLUMN = Object.entries({
  togmal_route: 'route',
  togmal_review_reason: 'reviewReason',
  togmal_usual_chance: 'usualChance',
  togmal_stronger_chance: 'strongerChance',
  togmal_usual_failure: 'usualFailure',
  togmal_stronger_failure: 'strongerFailure',
} as const);

/** Writes every input row, followed by its route. A row that could not be scored has the route `review`. */
export function exportRoutes(
  scored: ScoredRows,
  routes: readonly (TriageRow & { row: number; route: Route })[],
  path: string,
): Promise<number> {
  assertNotInput(path, scored.input.path);
  const routeByRow = new Map(routes.map((routed) => [routed.row, routed]));
  const { rowNumbers } = scored.find(viewSchema.parse({}));
  return writeTable(path, {
    columns: [...new Set([...scored.columns, ...FIELD_BY_COLUMN.map(([column]) => column), 'togmal_error'])],
    *rows() {
      for (const { row, cells, error } of scored.rows(rowNumbers)) {
        const routed = routeByRow.get(row);
        yield {
          ...cells,
          ...Object.fromEntries(FIELD_BY_COLUMN.map(([column, field]) => [column, routed?.[field]])),
          ...(!routed && { togmal_route: 'review', togmal_review_reason: 'not scored' }),
          togmal_error: error,
        };
      }
    },
  });
}
