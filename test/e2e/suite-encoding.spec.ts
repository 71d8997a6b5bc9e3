import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.ts';
import { clickMenuItem, getButton, getCombobox } from './support/page.ts';

test('asks for the encoding of a suite file that is not UTF-8', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const path = join(app.directory, 'cities.csv');
  writeFileSync(path, 'prompt\nWhere is Köln?\n', 'latin1');
  await app.stubOpenDialog(path);
  await getButton(page, 'Workbench').click();
  await clickMenuItem(page, 'Suite actions', 'Import a suite…');
  await getCombobox(page, 'Encoding').selectOption({ label: 'Western (windows-1252)' });
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('grid', { name: 'Cases' })).toContainText('Where is Köln?');
});
