import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';

const CONTENT_QUERIES = [
  'SELECT * FROM sources',
  'SELECT source, key, domain, round(difficulty, 5), same_as NOTNULL, prompt, vector FROM questions LEFT JOIN vectors ON question = id',
  'SELECT * FROM models',
  'SELECT key, runs FROM outcomes JOIN questions ON question = id',
  'SELECT name, data FROM fits ORDER BY name',
];

/** Asserts that the bank in `home` passes SQLite's `integrity_check`, and returns a SHA-256 digest of its contents. */
export function computeBankDigest(home: string): string {
  const path = join(home, 'bank.sqlite');
  expect(existsSync(path)).toBe(true);
  const db = new Sqlite(path);
  try {
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    return createHash('sha256')
      .update(JSON.stringify(CONTENT_QUERIES.map((sql) => db.prepare(sql).raw().all())))
      .digest('hex');
  } finally {
    db.close();
  }
}

/** CSV of one model's outcomes on `rowCount` synthetic multiplication questions. */
export function buildResultsCsv(rowCount: number): string {
  const lines = Array.from(
    { length: rowCount },
    (_, index) => `What is ${index} times ${index + 3}?,${Number(index % 3 === 0)}`,
  );
  return ['prompt,my-model', ...lines].join('\n');
}
