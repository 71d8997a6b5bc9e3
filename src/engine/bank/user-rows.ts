import type { Database } from '../storage/database.ts';
import { OutcomeReader } from './outcome-reader.ts';
import type { Partition } from './schema.ts';

/**
 * Sets `same_as` on each duplicate user row to the canonical question: a public one first, then one with
 * outcomes, then one with a measured rate.
 */
export function markDuplicates(db: Database): void {
  db.exec(`
    UPDATE questions AS own SET same_as = nullif((
      SELECT id FROM questions AS other WHERE other.identity = own.identity
      ORDER BY layer = 'public' DESC, EXISTS (SELECT 1 FROM outcomes WHERE question = other.id) DESC, models_tested IS 0, id
      LIMIT 1
    ), own.id)
    WHERE layer = 'own'`);
}

/**
 * A row with only a success rate gets difficulty 1 − rate, and a duplicate gets the difficulty of its canonical
 * question.
 */
export function updateUnlinkedDifficulties(db: Database): void {
  db.exec(`
    UPDATE questions AS own SET difficulty = 1 - success_rate
    WHERE layer = 'own' AND NOT EXISTS (SELECT 1 FROM outcomes WHERE question = own.id);
    UPDATE questions AS own SET difficulty = (SELECT difficulty FROM questions WHERE id = own.same_as)
    WHERE same_as NOTNULL`);
}

/** Sets the rate and model count of each duplicate row from its own outcomes. */
export function updateDuplicateRates(db: Database): void {
  const reader = new OutcomeReader(db);
  const update = db.prepare('UPDATE questions SET success_rate = ?, models_tested = ? WHERE id = ?');
  const selectIds = db.prepare<[], number>(
    'SELECT id FROM questions JOIN outcomes ON question = id WHERE same_as NOTNULL',
  );
  for (const id of selectIds.pluck().all()) {
    let [scoreSum, modelCount] = [0, 0];
    reader.visitOutcomes(id, 'row', (_, score) => {
      scoreSum += score;
      modelCount++;
    });
    update.run(scoreSum / modelCount, modelCount, id);
  }
}

/** The questions, of either layer, on which a user's source has an outcome. */
export const listQuestionsWithUserOutcomes = (db: Database) =>
  db
    .prepare<[], { id: number; layer: string; source: string }>(
      `SELECT id, layer, source FROM questions WHERE id IN (
         SELECT coalesce(same_as, id) FROM questions
         WHERE layer = 'own' AND EXISTS (SELECT 1 FROM outcomes WHERE question = id)
       ) ORDER BY id`,
    )
    .all();

export function prepareMeasurementUpdate(db: Database) {
  const update = db.prepare(
    'UPDATE questions SET difficulty = ?, success_rate = ?, models_tested = ? WHERE id = ?',
  );
  return (id: number, row: { difficulty: number; successRate: number; modelsTested: number }): void =>
    void update.run(row.difficulty, row.successRate, row.modelsTested, id);
}

/** The columns of a user row that a later import can replace. */
export interface UserRowFields {
  domain: string;
  subject: string | null;
  answer: string | null;
  grader: string | null;
  successRate: number;
  modelsTested: number | null;
}

export function prepareUserRowUpdate(db: Database) {
  const update = db.prepare(
    `UPDATE questions SET domain = :domain, subject = :subject, answer = :answer, grader = :grader,
     success_rate = :successRate, models_tested = :modelsTested WHERE id = :id`,
  );
  return (id: number, fields: UserRowFields): void => void update.run({ ...fields, id });
}

export interface StoredCopy extends UserRowFields {
  id: number;
  source: string;
  layer: Partition;
}

/** The returned function lists every stored row with an identity digest. */
export function prepareCopyLookup(db: Database) {
  const select = db.prepare<[string], StoredCopy>(
    `SELECT id, source, layer, domain, subject, answer, grader, success_rate AS successRate,
     models_tested AS modelsTested FROM questions WHERE identity = ?`,
  );
  return (identity: string) => select.all(identity);
}
