import { createWriteStream, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { BlobReader, ZipWriter } from '@zip.js/zip.js';
import Sqlite from 'better-sqlite3';
import type { BackupContents } from '../../../shared/backup-contents.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import { type FileKind, assertExpectedExtension } from '../../storage/file-kinds.ts';
import { checkOutputFile, writeOutputFile } from '../../storage/output-file.ts';
import type { Context } from '../context.ts';
import {
  BANK_ENTRY,
  countBackupContents,
  withScratchDirectory,
  buildBackedUpCondition,
  WORKSPACE_ENTRY,
  type BackupAccess,
} from './format.ts';

/** The name of an archive's first entry follows its 30-byte local header. */
const BACKUP_FILE_KIND: FileKind = {
  description: 'a ToGMAL backup',
  matches: (head) =>
    head.startsWith('PK') && [WORKSPACE_ENTRY, BANK_ENTRY].some((entry) => head.startsWith(entry, 30)),
};

/** Writes a consistent copy of each database to `directory`, even while other processes use the originals. */
function copyDatabases(
  { bank, workspace }: Pick<Context, 'bank' | 'workspace'>,
  directory: string,
  includesHistory: boolean,
): BackupContents {
  bank.prepare('VACUUM INTO ?').run(join(directory, BANK_ENTRY));
  workspace.db.prepare('VACUUM INTO ?').run(join(directory, WORKSPACE_ENTRY));
  const copy = new Sqlite(join(directory, WORKSPACE_ENTRY));
  try {
    // Without VACUUM, the history's prompts would stay in the file's free pages.
    copy.exec(`DELETE FROM documents WHERE NOT (${buildBackedUpCondition(includesHistory)}); VACUUM`);
    return countBackupContents(bank, copy);
  } finally {
    copy.close();
  }
}

export async function saveBackup(
  context: BackupAccess,
  path: string,
  includesHistory: boolean,
  report: ReportProgress,
): Promise<BackupContents> {
  assertExpectedExtension(path, 'zip');
  await checkOutputFile(path, BACKUP_FILE_KIND);
  return withScratchDirectory(context, 'backup', async (directory) => {
    report({ step: 'Copying the bank' });
    const contents = copyDatabases(context, directory, includesHistory);
    await writeOutputFile(
      path,
      BACKUP_FILE_KIND,
      async (temporaryPath) => {
        const file = Writable.toWeb(createWriteStream(temporaryPath, { flush: true }));
        const zip = new ZipWriter(file, { useWebWorkers: false });
        for (const entry of [WORKSPACE_ENTRY, BANK_ENTRY]) {
          await zip.add(entry, new BlobReader(await openAsBlob(join(directory, entry))), {
            onprogress: (done, total) => report({ step: 'Writing the backup', done, total }),
          });
        }
        await zip.close();
      },
      { isPrivate: true },
    );
    return contents;
  });
}
