// A public source is stored as soon as it is downloaded, and is "pending" until a public fit includes it.
import { z } from 'zod';
import type { Database } from '../storage/database.ts';
import { defineFitSlot } from './fits.ts';
import { listSourceNames } from './sources.ts';

/** The sources of the public fit, in the order of its corpus. Written together with that fit. */
export const FITTED_SOURCES = defineFitSlot('public-sources', z.array(z.string()));

export const listFittedSources = (db: Database): string[] => FITTED_SOURCES.read(db) ?? [];

export function listPendingSources(db: Database): string[] {
  const fittedSources = listFittedSources(db);
  return listSourceNames(db, 'public').filter((name) => !fittedSources.includes(name));
}

/** The `rows` that belong to `sources`, stably sorted in that order, which is independent of the download order. */
export function orderBySource<Row>(
  rows: Row[],
  sources: readonly string[],
  getSource: (row: Row) => string,
): Row[] {
  const rowsBySource = new Map(sources.map((name): [string, Row[]] => [name, []]));
  for (const row of rows) rowsBySource.get(getSource(row))?.push(row);
  return ([] as Row[]).concat(...rowsBySource.values());
}

/** The fitted sources, then the pending ones, then the user's. */
export const listSourcesInBankOrder = (db: Database): string[] => [
  ...listFittedSources(db),
  ...listPendingSources(db),
  ...listSourceNames(db, 'own'),
];
