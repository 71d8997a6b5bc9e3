import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BackupContents } from '../../../shared/backup-contents.ts';
import { countQuestions } from '../../bank/listings.ts';
import type { Database } from '../../storage/database.ts';
import { createScratchDirectory } from '../../storage/scratch.ts';
import type { Context } from '../context.ts';
import { listRuns } from '../measure/run-store.ts';

export type BackupAccess = Pick<Context, 'bank' | 'workspace' | 'paths'>;

/** A backup is a zip archive of two SQLite files, each with its own format version. */
export const BANK_ENTRY = 'bank.sqlite';
export const WORKSPACE_ENTRY = 'workspace.sqlite';

/** SQL condition for the workspace documents that a backup includes. Whether the history is on is never included. */
export const buildBackedUpCondition = (includesHistory: boolean): string =>
  `collection NOT IN ('history-settings'${includesHistory ? '' : ", 'history'"})`;

export const countTableRows = (db: Database, fromClause: string): number =>
  db.prepare<[], number>(`SELECT count(*) FROM ${fromClause}`).pluck().get() ?? 0;

export function countBackupContents(bank: Database, workspace: Database): BackupContents {
  const countDocuments = (collection: string) =>
    countTableRows(workspace, `documents WHERE collection = '${collection}'`);
  return {
    questions: countQuestions(bank),
    ownQuestions: countQuestions(bank, 'own'),
    suites: countDocuments('suites'),
    presets: countDocuments('presets'),
    runs: countDocuments('runs') + listRuns(workspace).length,
    history: countDocuments('history'),
  };
}

/** Runs `callback` with an empty scratch directory, which is deleted afterwards. */
export async function withScratchDirectory<Result>(
  { paths }: Pick<Context, 'paths'>,
  name: string,
  callback: (directory: string) => Promise<Result>,
): Promise<Result> {
  const directory = await mkdtemp(join(createScratchDirectory(paths.scratch), `${name}-`));
  try {
    return await callback(directory);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
