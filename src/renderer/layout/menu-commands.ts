import type { MenuCommand } from '../rpc/platform.ts';
import { chooseFilesToImport } from '../screens/import/open.svelte.ts';
import { chooseFileToScore } from '../screens/score-file/open.ts';
import { openScreen } from '../state/navigation.svelte.ts';

export function runMenuCommand(command: MenuCommand): void {
  if (command === 'about') openScreen('settings', { section: 'about' });
  else if (command === 'import') void chooseFilesToImport();
  else if (command === 'score-file') void chooseFileToScore();
  else openScreen(command);
}
