import { randomUUID } from 'node:crypto';
import { decodeCbor, encodeCbor } from '../../storage/bytes.ts';
import type { Database } from '../../storage/database.ts';
import { canonicalizeModelName } from '../model-names.ts';

/** The public sources that format 1 did not have, and whose names it allowed for user sources. */
const NEW_PUBLIC_SOURCES = [
  ...[
    'wildbench',
    'ifeval',
    'm-ifeval',
    'bullshit-bench',
    'trick-questions',
    'xstest',
    'truthfulqa',
    'shaberi',
  ],
  ...[
    'halluqa',
    'reasoning-gym',
    'livecodebench',
    'strawberry',
    'numersense',
    'planbench',
    'tinybird',
    'simpleqa',
  ],
];

// The parts of the stored fits that this migration changes.
interface StoredTotals {
  models: number;
  sources: { name: string }[];
  searchable: { sources: Record<string, number> };
}
interface StoredUserFit {
  models: { name: string }[];
}

/** Renames user sources whose name is now public, and merges model spellings that are now aliases. */
export function resolveNameCollisions(db: Database): void {
  const sourceNames = renameSources(db);
  const { targets, joinedCount } = mergeAliases(db);
  if (sourceNames.size + targets.size === 0) return;

  const totals = readFit(db, 'totals') as StoredTotals | undefined;
  if (totals) {
    totals.models -= joinedCount;
    for (const source of totals.sources) source.name = sourceNames.get(source.name) ?? source.name;
    totals.searchable.sources = Object.fromEntries(
      Object.entries(totals.searchable.sources).map(([name, count]) => [
        sourceNames.get(name) ?? name,
        count,
      ]),
    );
    // A new revision invalidates the cached catalog, which holds the old names.
    db.prepare("UPDATE fits SET data = ?, revision = ? WHERE name = 'totals'").run(
      encodeCbor(totals),
      randomUUID(),
    );
  }
  const userFit = readFit(db, 'own') as StoredUserFit | undefined;
  if (userFit) {
    for (const model of userFit.models) model.name = targets.get(model.name) ?? model.name;
    userFit.models = [...new Map(userFit.models.map((model) => [model.name, model])).values()];
    db.prepare("UPDATE fits SET data = ? WHERE name = 'own'").run(encodeCbor(userFit));
  }
}

function readFit(db: Database, name: string): unknown {
  const data = db.prepare<[string], Buffer>('SELECT data FROM fits WHERE name = ?').pluck().get(name);
  return data && decodeCbor(data);
}

/** Returns the new names by old name. The prefix is the one that an import of the same file now gets. */
function renameSources(db: Database): Map<string, string> {
  db.pragma('defer_foreign_keys = ON');
  const selectSource = db.prepare('SELECT 1 FROM sources WHERE name = ?');
  const newNames = new Map<string, string>();
  for (const name of db.prepare<[], string>("SELECT name FROM sources WHERE layer = 'own'").pluck().all()) {
    if (!NEW_PUBLIC_SOURCES.includes(name.toLowerCase())) continue;
    let newName = `my-${name.toLowerCase()}`;
    for (let suffix = 2; selectSource.get(newName); suffix++) newName = `my-${name.toLowerCase()}-${suffix}`;
    db.prepare('UPDATE sources SET name = ? WHERE name = ?').run(newName, name);
    db.prepare('UPDATE questions SET source = ? WHERE source = ?').run(newName, name);
    newNames.set(name, newName);
  }
  return newNames;
}

/**
 * Records a merge, which the user can undo, from each user model name into its canonical name. Two names with
 * outcomes on one question stay apart, because a merge would average them. `joinedCount` is the number of merges
 * into a name that has outcomes.
 */
function mergeAliases(db: Database): { targets: Map<string, string>; joinedCount: number } {
  const names = new Map(db.prepare<[], [number, string]>('SELECT id, name FROM models').raw().all());
  const aliases = [...names.values()].filter((name) => canonicalizeModelName(name) !== name);
  const targets = new Map<string, string>();
  let joinedCount = 0;
  if (aliases.length === 0) return { targets, joinedCount };

  const questionIdsByName = new Map(
    aliases.flatMap((name) => [name, canonicalizeModelName(name)]).map((name) => [name, new Set<number>()]),
  );
  const publicNames = new Set<string>();
  const selectRows = db.prepare<[], [number, string, Buffer]>(
    'SELECT coalesce(same_as, id), layer, runs FROM questions JOIN outcomes ON question = id',
  );
  for (const [questionId, partition, bytes] of selectRows.raw().iterate()) {
    const runs = decodeCbor(bytes) as number[];
    for (let offset = 0; offset < runs.length; offset += 2) {
      const name = names.get(runs[offset]) ?? '';
      questionIdsByName.get(name)?.add(questionId);
      if (partition === 'public') publicNames.add(name);
    }
  }

  const selectMerge = db.prepare('SELECT 1 FROM model_notes WHERE model IN (?, ?) AND merged_into NOTNULL');
  for (const name of aliases) {
    const target = canonicalizeModelName(name);
    const [questionIds = new Set<number>(), targetIds = new Set<number>()] = [name, target].map((key) =>
      questionIdsByName.get(key),
    );
    if (
      publicNames.has(name) ||
      selectMerge.get(name, target) ||
      [...questionIds].some((id) => targetIds.has(id))
    )
      continue;
    db.prepare(
      `INSERT OR IGNORE INTO model_notes (model, resembles)
       SELECT ?, resembles FROM model_notes WHERE model = ? AND resembles NOTNULL`,
    ).run(target, name);
    db.prepare(
      'INSERT INTO model_notes (model, merged_into) VALUES (?, ?) ON CONFLICT DO UPDATE SET merged_into = excluded.merged_into',
    ).run(name, target);
    targets.set(name, target);
    joinedCount += Number(targetIds.size > 0);
    for (const id of questionIds) targetIds.add(id);
  }
  return { targets, joinedCount };
}
