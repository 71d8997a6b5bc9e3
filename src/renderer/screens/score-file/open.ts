import { TABLE_EXTENSIONS } from '../../../shared/file-types.ts';
import { pickFiles } from '../../rpc/platform.ts';
import { openScreen } from '../../state/navigation.svelte.ts';

/** Shows a file picker and opens the selected file on the scoring screen. Resolves to false when the user cancels. */
export async function chooseFileToScore(options: { model?: string } = {}): Promise<boolean> {
  const [file] = await pickFiles({ extensions: [...TABLE_EXTENSIONS, 'eval'] });
  if (file) openScreen('score-file', { file, ...options });
  return file !== undefined;
}
