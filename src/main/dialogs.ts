import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { resolvePaths } from '../engine/api/paths.ts';
import type { FilePickerOptions } from '../preload/bridge.ts';
import { getErrorMessage } from '../shared/errors.ts';
import type { EngineProcess } from './engine-process.ts';
import { readPreferences, updatePreferences } from './preferences.ts';

/** The directory of the file chosen last, if it still exists. */
function getLastDirectory(): string | undefined {
  const { dialogDirectory } = readPreferences();
  return dialogDirectory !== null && existsSync(dialogDirectory) ? dialogDirectory : undefined;
}

function rememberDirectory(chosenPath: string | undefined): void {
  if (chosenPath) updatePreferences({ dialogDirectory: dirname(chosenPath) });
}

/** Request handlers for the native file dialogs. The renderer receives file handles, never paths. */
export function createDialogHandlers(window: BrowserWindow, engine: EngineProcess) {
  const registerFile = (path: string) => engine.runCommand('addFile', path);

  async function showOpenDialog(options: OpenDialogOptions) {
    const { filePaths } = await dialog.showOpenDialog(window, {
      ...options,
      defaultPath: getLastDirectory(),
    });
    rememberDirectory(filePaths.at(0));
    return Promise.all(filePaths.map(registerFile));
  }

  async function showSaveDialog(suggestedName: string): Promise<string | null> {
    const extension = extname(suggestedName).slice(1);
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(getLastDirectory() ?? '', basename(suggestedName)),
      filters: [{ name: `${extension.toUpperCase()} file`, extensions: [extension] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return null;
    rememberDirectory(filePath);
    // GTK's dialog does not append the filter's extension. An existing file would be replaced unconfirmed.
    const completedPath = `${filePath}.${extension}`;
    return extname(filePath) || existsSync(completedPath) ? filePath : completedPath;
  }

  return {
    pickFiles: ({ extensions, multiple }: FilePickerOptions) =>
      showOpenDialog({
        properties: multiple ? ['openFile', 'multiSelections'] : ['openFile'],
        filters: [
          { name: 'Supported files', extensions: [...extensions] },
          { name: 'All files', extensions: ['*'] },
        ],
      }),
    pickDirectory: async () => (await showOpenDialog({ properties: ['openDirectory'] })).at(0) ?? null,
    async pickSaveTarget(suggestedName: string) {
      const path = await showSaveDialog(suggestedName);
      return path === null ? null : registerFile(path);
    },
    async saveBytes(suggestedName: string, bytes: ArrayBuffer) {
      const path = await showSaveDialog(suggestedName);
      if (path === null) return false;
      try {
        const { assertNotAppFile, writeRenderedFile } = await import('../engine/api/outputs.ts');
        assertNotAppFile(path, resolvePaths({}));
        await writeRenderedFile(path, new Uint8Array(bytes));
        return true;
      } catch (error) {
        dialog.showErrorBox(`${basename(path)} could not be saved`, getErrorMessage(error));
        return false;
      }
    },
  };
}
