import { createWriteStream, openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Writable } from 'node:stream';
import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js';
import type { BackupContents, RestorePlan } from '../../../shared/backup-contents.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { countQuestions } from '../../bank/listings.ts';
import { BANK_FORMAT } from '../../bank/schema.ts';
import { openDatabase, type Database, type DatabaseFormat } from '../../storage/database.ts';
import { requestErasure } from '../../storage/erasure.ts';
import { getSystemErrorCode } from '../../storage/errors.ts';
import { SAFETY_COPY_PREFIX } from '../../storage/home.ts';
import { hasMeasurements, replaceMeasurements } from '../../storage/measurement-tables.ts';
import { WORKSPACE_FORMAT } from '../../storage/workspace.ts';
import type { Context } from '../context.ts';
import {
  BANK_ENTRY,
  countBackupContents,
  countTableRows,
  withScratchDirectory,
  buildBackedUpCondition,
  WORKSPACE_ENTRY,
  type BackupAccess,
} from './format.ts';
import { saveBackup } from './save.ts';
import { validateBackupContents } from './validate.ts';

/** Limit on an entry's uncompressed size: several times that of a bank of 420,000 questions. */
const MAX_GIGABYTES = 8;

export interface RestoreResult extends BackupContents {
  /** Path of the backup of the replaced data; null if there was no data to replace. */
  previous: string | null;
}

const createInvalidBackupError = (path: string, reason: string) =>
  new TogmalError(
    'bad-file',
    `${basename(path)} is not a valid ToGMAL backup: ${reason}. Nothing was changed.`,
  );

const wrapRestoreError = (path: string, cause: TogmalError) =>
  new TogmalError(cause.code, `Cannot restore ${basename(path)}. ${cause.message}`, { cause });

/** Returns the time at which the backup was written. */
async function extractBackup(path: string, directory: string, report: ReportProgress): Promise<Date> {
  if (!(await stat(path)).isFile()) throw createInvalidBackupError(path, 'it is a directory');
  const zip = new ZipReader(new BlobReader(await openAsBlob(path)), {
    useWebWorkers: false,
    checkSignature: true,
  });
  const entries = await zip.getEntries().catch(() => {
    throw createInvalidBackupError(path, 'it is truncated or not a zip archive');
  });
  for (const name of [WORKSPACE_ENTRY, BANK_ENTRY]) {
    const entry = entries.find(
      (candidate): candidate is FileEntry => candidate.filename === name && !candidate.directory,
    );
    if (!entry) throw createInvalidBackupError(path, `it does not contain ${name}`);
    // SQLite would treat an empty file as a new database.
    if (entry.uncompressedSize === 0) throw createInvalidBackupError(path, `its ${name} is empty`);
    if (entry.uncompressedSize > MAX_GIGABYTES * 2 ** 30) {
      throw new TogmalError(
        'too-large',
        `${basename(path)} contains ${name}, whose uncompressed size exceeds the limit of ${MAX_GIGABYTES} GB.`,
      );
    }
    await entry
      .getData(Writable.toWeb(createWriteStream(join(directory, name))), {
        onprogress: (done, total) => report({ step: 'Unpacking the backup', done, total }),
      })
      .catch((error: unknown) => {
        throw /^E[A-Z]+$/.test(getSystemErrorCode(error))
          ? error
          : createInvalidBackupError(path, `its ${name} is damaged`);
      });
  }
  return entries[0].lastModDate;
}

function openExtractedDatabase(path: string, file: string, format: DatabaseFormat): Database {
  try {
    return openDatabase(file, format);
  } catch (error) {
    if (!(error instanceof TogmalError) || error.code === 'storage') throw error;
    if (error.code === 'incompatible') throw wrapRestoreError(path, error);
    if (error.code !== 'too-new')
      throw createInvalidBackupError(path, `its ${basename(file)} is not a ${format.displayName}`);
    throw new TogmalError(
      'too-new',
      `${basename(path)} was created by a newer version of ToGMAL. Update ToGMAL; nothing was changed.`,
    );
  }
}

/**
 * Backs up the data that the restore will replace. It throws on a corrupt bank, which is therefore never
 * overwritten.
 */
async function backUpCurrentData(
  context: BackupAccess,
  includesHistory: boolean,
  report: ReportProgress,
): Promise<string | null> {
  const timestamp = new Date().toISOString().replace(/[:.]/g, '-');
  const path = join(context.paths.home, `${SAFETY_COPY_PREFIX}${timestamp}.zip`);
  const rowCount =
    countQuestions(context.bank) +
    countTableRows(context.workspace.db, `documents WHERE ${buildBackedUpCondition(includesHistory)}`);
  if (rowCount === 0 && !hasMeasurements(context.workspace.db)) return null;
  await saveBackup(context, path, includesHistory, (progress) =>
    report({ ...progress, step: 'Backing up what is here now' }),
  );
  return path;
}

/**
 * Uses SQLite's online backup API, in one transaction, so that open connections see either the old bank or the
 * new one.
 */
async function replaceBank(path: string, bank: Database, report: ReportProgress): Promise<void> {
  const { totalPages } = await bank.backup(path, {
    progress({ totalPages: total, remainingPages }) {
      report({ step: 'Restoring the bank', done: total - remainingPages, total });
      return 1000;
    },
  });
  // better-sqlite3 reports a locked destination as a successful copy with `totalPages` 0.
  if (totalPages === 0) throw new TogmalError('busy', `Another program is writing to ${path}. Try again.`);
}

function replaceDocuments(
  { workspace }: Pick<Context, 'workspace'>,
  source: Database,
  includesHistory: boolean,
): void {
  const documents = source
    .prepare(
      `SELECT collection, id, json FROM documents WHERE ${buildBackedUpCondition(includesHistory)} ORDER BY position`,
    )
    .all();
  const insert = workspace.db.prepare(
    'INSERT INTO documents (collection, id, json) VALUES (:collection, :id, :json)',
  );
  workspace.runInTransaction(() => {
    workspace.db.exec(`DELETE FROM documents WHERE ${buildBackedUpCondition(includesHistory)}`);
    for (const document of documents) insert.run(document);
    replaceMeasurements(workspace.db, source);
  });
}

interface OpenBackup {
  bank: Database;
  workspace: Database;
  savedAt: Date;
  contents: BackupContents;
}

/** Extracts, migrates and validates the backup at `path`, and passes it to `callback`. */
function withOpenBackup<Result>(
  context: Pick<Context, 'paths'>,
  path: string,
  report: ReportProgress,
  callback: (backup: OpenBackup) => Result | Promise<Result>,
): Promise<Result> {
  return withScratchDirectory(context, 'restore', async (directory) => {
    const savedAt = await extractBackup(path, directory, report);
    let bank: Database | undefined;
    let workspace: Database | undefined;
    try {
      bank = openExtractedDatabase(path, join(directory, BANK_ENTRY), BANK_FORMAT);
      workspace = openExtractedDatabase(path, join(directory, WORKSPACE_ENTRY), WORKSPACE_FORMAT);
      try {
        validateBackupContents(bank, workspace);
      } catch (error) {
        throw error instanceof TogmalError ? wrapRestoreError(path, error) : error;
      }
      return await callback({ bank, workspace, savedAt, contents: countBackupContents(bank, workspace) });
    } finally {
      bank?.close();
      workspace?.close();
    }
  });
}

/** What `restoreBackup` would do. Changes nothing. */
export function planRestore(
  context: BackupAccess,
  path: string,
  report: ReportProgress,
): Promise<RestorePlan> {
  return withOpenBackup(context, path, report, ({ savedAt, contents }) => {
    const current = countBackupContents(context.bank, context.workspace.db);
    return {
      savedAt: savedAt.toISOString(),
      backup: contents,
      replaced: { ...current, history: contents.history > 0 ? current.history : 0 },
    };
  });
}

/** Replaces the bank, suites, presets and runs with those of the backup at `path`, and the history if it has one. */
export function restoreBackup(
  context: BackupAccess,
  path: string,
  report: ReportProgress,
): Promise<RestoreResult> {
  return withOpenBackup(context, path, report, async ({ bank, workspace, contents }) => {
    const includesHistory = contents.history > 0;
    const previousBackupPath = await backUpCurrentData(context, includesHistory, report);
    await replaceBank(context.paths.bank, bank, report);
    replaceDocuments(context, workspace, includesHistory);
    requestErasure(context.bank);
    return { ...contents, previous: previousBackupPath };
  });
}
