import type { Database } from '../storage/database.ts';
import { canonicalizeModelName } from './model-names.ts';

export interface ModelMerge {
  from: string;
  into: string;
}

/** Sorted by `from`. */
export const listModelMerges = (db: Database): ModelMerge[] =>
  db
    .prepare<[], ModelMerge>(
      'SELECT model AS "from", merged_into AS "into" FROM model_notes WHERE merged_into NOTNULL ORDER BY model',
    )
    .all();

/** Returns a function that follows the chain of merges from a stored model name. The merges have no cycle. */
export function createMergeResolver(db: Database): (storedName: string) => string {
  const merges = new Map(listModelMerges(db).map(({ from, into }) => [from, into]));
  return function resolveMerges(name): string {
    const target = merges.get(name);
    return target === undefined ? name : resolveMerges(target);
  };
}

/** The names that have outcomes or were merged. They take precedence over the built-in aliases. */
export const readKnownModelNames = (db: Database): Set<string> =>
  new Set(
    db
      .prepare<[], string>(
        'SELECT name FROM models UNION SELECT model FROM model_notes WHERE merged_into NOTNULL',
      )
      .pluck()
      .all(),
  );

/** Returns a function that maps any spelling of a model to the name under which the bank reports it. */
export function createModelNameResolver(db: Database): (name: string) => string {
  const [knownNames, resolveMerges] = [readKnownModelNames(db), createMergeResolver(db)];
  return (name) => resolveMerges(knownNames.has(name) ? name : canonicalizeModelName(name));
}

export function recordResemblance(db: Database, model: string, resembles: string | null): void {
  db.prepare(
    'INSERT INTO model_notes (model, resembles) VALUES (?, ?) ON CONFLICT DO UPDATE SET resembles = excluded.resembles',
  ).run(model, resembles);
}

/** Reports the user's outcomes of model `from` under `into`; null undoes the merge. No outcome is rewritten. */
export function recordModelMerge(db: Database, from: string, into: string | null): void {
  db.prepare(
    'INSERT INTO model_notes (model, merged_into) VALUES (?, ?) ON CONFLICT DO UPDATE SET merged_into = excluded.merged_into',
  ).run(from, into);
  db.exec('DELETE FROM model_notes WHERE merged_into ISNULL AND resembles ISNULL');
}

/** By user model, the public model that the user declared it to resemble. */
export const readResemblances = (db: Database): Map<string, string> =>
  new Map(
    db
      .prepare<[], [string, string]>('SELECT model, resembles FROM model_notes WHERE resembles NOTNULL')
      .raw()
      .all(),
  );
