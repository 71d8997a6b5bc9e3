import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { buildRecord } from '../../../core/math/records.ts';
import type { TaskKind } from '../../../core/prompts/task-kind.ts';
import type { Assessment, Verdict, VerdictBasis } from '../../../core/scoring/assessment.ts';
import type { Risk } from '../../../core/scoring/risk.ts';
import { type ErrorData, TogmalError } from '../../../shared/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { Cells } from '../../tables/cell.ts';
import { parseJsonText } from '../../tables/json-text.ts';
import { SCORE_NAMES, type ScoreName, type ScoredRowsView } from './view.ts';

export interface RowScores
  extends Record<ScoreName, number>, Pick<Verdict, 'confidence' | 'caution' | 'outcomes'> {
  /** The verdict's risk level and its basis. */
  risk: Risk;
  basis: VerdictBasis;
  unfamiliar: boolean;
  familiarity: number;
  /** The verdict's range. It differs from the calibrated score's, `low` to `high`, when a model is selected. */
  verdictLow: number;
  verdictHigh: number;
  low: number;
  high: number;
  domain: string;
  truncated: boolean;
  taskKinds: TaskKind[];
}

export type ScoredRow = { row: number; prompt: string } & (
  { scores: RowScores; error: null } | { scores: null; error: string }
);

/** What `score --file --json` prints for a row that could not be scored. */
export interface FailedRow {
  row: number;
  prompt: string;
  error: ErrorData;
}

/** The scored file, and the canonical name of the selected model. */
interface ScoringInput {
  path: string;
  model: string | null;
}

const METRIC_COLUMNS = [...SCORE_NAMES, 'familiarity'] as const;

const SCHEMA = `
  CREATE TABLE input (path TEXT NOT NULL, model TEXT) STRICT;
  CREATE TABLE columns (name TEXT NOT NULL) STRICT;
  -- Sort and filter columns are stored apart from the texts, so that a query reads few pages.
  CREATE TABLE ranks (
    row INTEGER PRIMARY KEY, level TEXT NOT NULL, unfamiliar INTEGER,
    ${METRIC_COLUMNS.map((name) => `${name} REAL`).join()}
  ) STRICT;
  CREATE TABLE texts (row INTEGER PRIMARY KEY, prompt TEXT NOT NULL, scores TEXT, error TEXT) STRICT;
  CREATE TABLE details (row INTEGER PRIMARY KEY, cells TEXT NOT NULL, assessment TEXT) STRICT;`;

const FILTER = `
  (:levels IS NULL OR level IN (SELECT value FROM json_each(:levels))) AND (:unfamiliar IS NULL OR unfamiliar = :unfamiliar)
  AND (:search IS NULL OR row IN (SELECT row FROM texts WHERE instr(lower(prompt), lower(:search))))`;

const getDatabasePath = (directory: string, id: string) => join(directory, `scored-${id}.sqlite`);

function extractRowScores(assessment: Assessment): RowScores {
  const { verdict, calibrated, familiarity, domain, truncated } = assessment;
  const { risk, basis, unfamiliar, confidence, caution, outcomes } = verdict;
  return {
    ...buildRecord(SCORE_NAMES, (name) => assessment[name].score),
    risk,
    basis,
    unfamiliar,
    confidence,
    caution,
    outcomes,
    verdictLow: verdict.low,
    verdictHigh: verdict.high,
    familiarity,
    low: calibrated.low,
    high: calibrated.high,
    domain,
    truncated,
    taskKinds: assessment.taskKinds.map(({ kind }) => kind),
  };
}

/** A scored file's rows, kept on disk so that neither scoring nor browsing holds them all in memory. */
export class ScoredRows {
  readonly id: string;
  readonly #db: Database;

  private constructor(id: string, db: Database) {
    this.id = id;
    this.#db = db;
  }

  static create(directory: string, columns: string[], input: ScoringInput): ScoredRows {
    const id = randomUUID();
    const db = new Sqlite(getDatabasePath(directory, id));
    // The id is returned only after scoring completes, so the database needs no crash durability.
    db.exec(`PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; ${SCHEMA}`);
    db.prepare('INSERT INTO columns SELECT value FROM json_each(?)').run(JSON.stringify(columns));
    db.prepare('INSERT INTO input VALUES (:path, :model)').run(input);
    return new ScoredRows(id, db);
  }

  static async withRows<Result>(
    directory: string,
    id: string,
    read: (rows: ScoredRows) => Result | Promise<Result>,
  ): Promise<Result> {
    const path = getDatabasePath(directory, id);
    if (!existsSync(path))
      throw new TogmalError('not-found', `The scores with id "${id}" have expired. Score the file again.`);
    const rows = new ScoredRows(id, new Sqlite(path, { readonly: true }));
    try {
      return await read(rows);
    } finally {
      rows.close();
    }
  }

  static discard(directory: string, id: string): void {
    rmSync(getDatabasePath(directory, id), { force: true });
  }

  close(): void {
    this.#db.close();
  }

  /** Closes the database and moves it to `directory`. */
  moveTo(directory: string): void {
    this.close();
    renameSync(this.#db.name, getDatabasePath(directory, this.id));
  }

  add(
    rows: { row: number; cells: Cells; result: Assessment | FailedRow }[],
    keepsAssessments: boolean,
  ): void {
    const db = this.#db;
    const insertRank = db.prepare(`INSERT INTO ranks VALUES (?, ?, ?${', ?'.repeat(METRIC_COLUMNS.length)})`);
    const insertText = db.prepare('INSERT INTO texts VALUES (?, ?, ?, ?)');
    const insertDetail = db.prepare('INSERT INTO details VALUES (?, ?, ?)');
    db.transaction(() => {
      for (const { row, cells, result } of rows) {
        const scores = 'error' in result ? null : extractRowScores(result);
        const metrics = METRIC_COLUMNS.map((name) => scores?.[name] ?? null);
        insertRank.run(row, scores?.risk ?? 'ERROR', scores && Number(scores.unfamiliar), ...metrics);
        insertText.run(
          row,
          result.prompt,
          scores && JSON.stringify(scores),
          'error' in result ? result.error.message : null,
        );
        insertDetail.run(row, JSON.stringify(cells), keepsAssessments ? JSON.stringify(result) : null);
      }
    })();
  }

  get input(): ScoringInput {
    return this.#db.prepare<[], ScoringInput>('SELECT path, model FROM input').all()[0];
  }

  /** The input's columns. */
  get columns(): string[] {
    return this.#db.prepare<[], string>('SELECT name FROM columns ORDER BY rowid').pluck().all();
  }

  /** The row rowNumbers in the view, and the total that match its filter. Rows without scores sort last. */
  find({ sortBy, descending, levels, unfamiliar, search, offset, limit = -1 }: ScoredRowsView): {
    total: number;
    rowNumbers: number[];
  } {
    const filter = {
      levels: levels ? JSON.stringify(levels) : null,
      unfamiliar: unfamiliar === undefined ? null : Number(unfamiliar),
      search: search || null,
    };
    const sortExpression =
      sortBy === 'prompt'
        ? '(SELECT lower(substr(prompt, 1, 80)) FROM texts WHERE texts.row = ranks.row)'
        : sortBy;
    const order = `${sortExpression} ${descending ? 'DESC' : 'ASC'} NULLS LAST, row`;
    return {
      total:
        this.#db.prepare<object, number>(`SELECT count(*) FROM ranks WHERE ${FILTER}`).pluck().get(filter) ??
        0,
      rowNumbers: this.#db
        .prepare<object, number>(
          `SELECT row FROM ranks WHERE ${FILTER} ORDER BY ${order} LIMIT :limit OFFSET :offset`,
        )
        .pluck()
        .all({ ...filter, limit, offset }),
    };
  }

  *rows(rowNumbers: number[]): Generator<ScoredRow & { cells: Cells }> {
    const select = this.#db
      .prepare<[number], [string, string | null, string, string]>(
        'SELECT prompt, scores, error, cells FROM texts JOIN details USING (row) WHERE row = ?',
      )
      .raw();
    for (const row of rowNumbers) {
      const [[prompt, scores, error, cells]] = select.all(row);
      const outcome =
        scores === null ? { scores, error } : { scores: JSON.parse(scores) as RowScores, error: null };
      yield { row, prompt, cells: parseJsonText(cells) as Cells, ...outcome };
    }
  }

  /** The JSON of up to `limit` stored assessments after row `afterRow`, in file order. */
  getAssessmentsAfter(afterRow: number, limit: number): { row: number; json: string }[] {
    return this.#db
      .prepare<[number, number], { row: number; json: string }>(
        'SELECT row, assessment AS json FROM details WHERE row > ? AND assessment NOTNULL ORDER BY row LIMIT ?',
      )
      .all(afterRow, limit);
  }
}
