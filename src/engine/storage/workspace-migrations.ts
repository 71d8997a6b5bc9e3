import type { Database } from './database.ts';

/** In format 1, each prediction is an array: the question's key, then these fields in this order. */
const FORMAT_1_FIELDS = [
  'source',
  'domain',
  'optionsRemoved',
  'difficulty',
  'low',
  'high',
  'familiarity',
  'bestSimilarity',
  'baseline',
  'adaptive',
  'calibrated',
];

/**
 * Format 1 to 2: transposes each run's positional predictions into columns keyed by field name. A malformed
 * document stays as it is, so that it is reported when it is read and the other documents still open.
 */
export function migratePredictionsToColumns(db: Database): void {
  const positions = db
    .prepare<[], number>(
      "SELECT position FROM documents WHERE collection = 'run-questions' AND json_valid(json)",
    )
    .pluck()
    .all();
  const select = db.prepare<[number], string>('SELECT json FROM documents WHERE position = ?').pluck();
  const update = db.prepare('UPDATE documents SET json = ? WHERE position = ?');
  const isRow = (row: unknown): row is unknown[] =>
    Array.isArray(row) && row.length === FORMAT_1_FIELDS.length + 1;
  for (const position of positions) {
    const rows: unknown = JSON.parse(select.get(position) ?? 'null');
    if (!Array.isArray(rows) || !rows.every(isRow)) continue;
    const getColumn = (index: number) => rows.map((row) => row[index]);
    const columns = Object.fromEntries(FORMAT_1_FIELDS.map((field, index) => [field, getColumn(index + 1)]));
    update.run(
      JSON.stringify({ keys: getColumn(0), columns: { ...columns, taskKind: rows.map(() => '') } }),
      position,
    );
  }
}
