import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { GradableItem } from '../../../core/grading/grade.ts';
import type { AnswerKey } from '../../../core/grading/grader.ts';
import type { ItemParameters } from '../../../core/grading/placement.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { Database } from '../../storage/database.ts';
import { assertStorable, decodeStored } from '../../storage/stored-schema.ts';
import { runDefinitionSchema, type RunDefinition } from './schema.ts';

export interface Run extends RunDefinition {
  id: string;
  /** The bank source that the run was last saved to. */
  savedSource: string | null;
}

export interface NewItem extends GradableItem, Partial<ItemParameters> {
  /** In the file or suite; for a placement, the question's id in the bank. */
  row: number;
  /** False for a row of an audited file that is not in the sample. Default: true. */
  isSelected?: boolean;
  /** For each of the run's models, its failure probability from the text. */
  predicted?: number[];
}

export interface RunItem extends NewItem {
  item: number;
}

const predictedSchema = z.array(z.number());

export function findRun(db: Database, id: string): Run | undefined {
  const row = db
    .prepare<[string], { definition: string; savedSource: string | null }>(
      'SELECT definition, saved_source AS savedSource FROM measure_runs WHERE id = ?',
    )
    .get(id);
  if (!row) return undefined;
  const definition = decodeStored(runDefinitionSchema, `Measurement run "${id}"`, () =>
    JSON.parse(row.definition),
  );
  return { ...definition, id, savedSource: row.savedSource };
}

export function getRun(db: Database, id: string): Run {
  const run = findRun(db, id);
  if (!run) throw new TogmalError('not-found', `No measurement run has id "${id}".`);
  return run;
}

/** Newest first; with `fingerprint`, only the runs that have it. */
export const listRuns = (db: Database, fingerprint: string | null = null): Run[] =>
  db
    .prepare<[string | null], string>(
      'SELECT id FROM measure_runs WHERE fingerprint = coalesce(?, fingerprint) ORDER BY rowid DESC',
    )
    .pluck()
    .all(fingerprint)
    .map((id) => getRun(db, id));

/** Equal for runs that would send the same requests and grade them alike. */
export function computeFingerprint(definition: RunDefinition, items: readonly NewItem[]): string {
  const { kind, models, judge, samples, promptCount, fresh, scale } = definition;
  const hash = createHash('sha256').update(
    JSON.stringify([kind, models, judge, samples, promptCount, fresh, scale?.revision]),
  );
  for (const { prompt, answer, grader } of items) hash.update(JSON.stringify([prompt, answer, grader]));
  return hash.digest('hex');
}

function serializeDefinition(definition: RunDefinition): string {
  assertStorable(runDefinitionSchema, `Measurement run "${definition.name}"`, definition);
  return JSON.stringify(runDefinitionSchema.parse(definition));
}

/** Stores `items` under consecutive indices from `firstIndex`. */
export function insertItems(db: Database, runId: string, items: readonly NewItem[], firstIndex = 0): void {
  const insert = db.prepare('INSERT INTO measure_items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  items.forEach(
    ({ isSelected = true, row, difficulty, discrimination, predicted, grader, answer, prompt }, index) =>
      insert.run(
        runId,
        firstIndex + index,
        Number(isSelected),
        row,
        difficulty,
        discrimination,
        predicted && JSON.stringify(predicted),
        grader,
        answer,
        prompt,
      ),
  );
}

export function insertRun(db: Database, definition: RunDefinition, items: readonly NewItem[]): Run {
  const id = randomUUID();
  const fingerprint = computeFingerprint(definition, items);
  db.transaction(() => {
    db.prepare('INSERT INTO measure_runs (id, fingerprint, definition) VALUES (?, ?, ?)').run(
      id,
      fingerprint,
      serializeDefinition(definition),
    );
    insertItems(db, id, items);
  }).immediate();
  return getRun(db, id);
}

export function updateRun(db: Database, run: Run, changes: Partial<Run>): Run {
  const updated = { ...run, ...changes };
  db.prepare('UPDATE measure_runs SET definition = ?, saved_source = ? WHERE id = ?').run(
    serializeDefinition(updated),
    updated.savedSource,
    run.id,
  );
  return updated;
}

export function removeRun(db: Database, id: string): void {
  if (db.prepare('DELETE FROM measure_runs WHERE id = ?').run(id).changes === 0) getRun(db, id);
}

export function setCancelled(db: Database, id: string, isCancelled: boolean): void {
  db.prepare('UPDATE measure_runs SET is_cancelled = ? WHERE id = ?').run(Number(isCancelled), id);
}

/** True also for a run that has been removed. */
export const isRunCancelled = (db: Database, id: string): boolean =>
  db.prepare('SELECT is_cancelled FROM measure_runs WHERE id = ?').pluck().get(id) !== 0;

type ItemRow = Record<string, string | number | null>;

const ITEM_COLUMNS =
  'item, is_selected AS isSelected, row_number AS row, difficulty, discrimination, predicted, grader, answer, prompt';

function decodeItem({ isSelected, predicted, ...fields }: ItemRow): RunItem {
  const item = Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== null),
  ) as unknown as RunItem;
  item.isSelected = isSelected === 1;
  if (typeof predicted === 'string')
    item.predicted = decodeStored(predictedSchema, `The prediction of row ${item.row}`, () =>
      JSON.parse(predicted),
    );
  return item;
}

export function getItem(db: Database, runId: string, item: number): RunItem {
  const row = db
    .prepare<[string, number], ItemRow>(
      `SELECT ${ITEM_COLUMNS} FROM measure_items WHERE run = ? AND item = ?`,
    )
    .get(runId, item);
  if (!row) throw new TogmalError('not-found', `Measurement run "${runId}" has no item ${item}.`);
  return decodeItem(row);
}

/** Reads in batches, so memory stays flat and the caller may write between items. */
export function* iterateItems(db: Database, runId: string, includesUnselected = false): Generator<RunItem> {
  const select = db.prepare<[string, number, number], ItemRow>(
    `SELECT ${ITEM_COLUMNS} FROM measure_items WHERE run = ? AND item > ? AND (is_selected OR ?) ORDER BY item LIMIT 100`,
  );
  for (let lastItem = -1; ;) {
    const items = select.all(runId, lastItem, Number(includesUnselected)).map(decodeItem);
    if (items.length === 0) return;
    yield* items;
    lastItem = items[items.length - 1].item;
  }
}

export function setPredictions(
  db: Database,
  runId: string,
  items: readonly Pick<RunItem, 'item' | 'predicted'>[],
): void {
  const update = db.prepare('UPDATE measure_items SET predicted = ? WHERE run = ? AND item = ?');
  db.transaction(() =>
    items.forEach(({ item, predicted }) => update.run(JSON.stringify(predicted), runId, item)),
  ).immediate();
}

export const hasPredictions = (db: Database, runId: string): boolean =>
  db.prepare('SELECT 1 FROM measure_items WHERE run = ? AND predicted ISNULL').get(runId) === undefined;

export function setAnswerKey(db: Database, runId: string, item: number, { answer, grader }: AnswerKey): void {
  db.prepare('UPDATE measure_items SET answer = ?, grader = ? WHERE run = ? AND item = ?').run(
    answer,
    grader,
    runId,
    item,
  );
}
