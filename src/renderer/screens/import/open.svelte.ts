import { IMPORT_EXTENSIONS } from '../../../shared/file-types.ts';
import type { FileHandle } from '../../../shared/protocol.ts';
import { pickFiles } from '../../rpc/platform.ts';

class ImportDialogState {
  /** The files to import. The dialog is open while this is non-empty. */
  files: FileHandle[] = $state.raw([]);
}

export const importDialogState = new ImportDialogState();

export async function chooseFilesToImport(): Promise<void> {
  const files = await pickFiles({ extensions: IMPORT_EXTENSIONS, multiple: true });
  if (files.length > 0) importDialogState.files = files;
}
