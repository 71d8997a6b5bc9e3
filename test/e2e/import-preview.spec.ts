import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect as baseExpect, test } from './support/app.ts';
import { expectAccessible, getButton, getCombobox } from './support/page.ts';

const expect = baseExpect.configure({ timeout: 120_000 });
test.describe.configure({ timeout: 600_000 });

test('the preview takes an encoding, asks which columns are models, inverts one, and asks for a model name', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const path = join(app.directory, 'results.csv');
  const content =
    'id,prompt,tricky,gpt-4o,missed_it\n1,Où est le café?,0,1,0\n2,Who wrote Emma?,1,1,0\n3,Factor 8051.,1,0,0';
  writeFileSync(path, Buffer.from(content, 'latin1'));
  await app.stubOpenDialog(path);
  await expect(getButton(page, 'Score a file')).toBeVisible();
  await app.clickMenu('import');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('not UTF-8');
  await getCombobox(page, 'Encoding').selectOption({ label: 'Western (windows-1252)' });

  await expect(dialog).toContainText('Which columns of results.csv are models?');
  const columns = page.getByRole('grid', { name: 'Columns of the file' });
  await expect(columns).toContainText('Où est le café?');
  await page.getByLabel('tricky holds outcomes').check();
  await expect(columns).toContainText('outcomes of tricky');
  await page.getByLabel('Invert tricky').check();
  await expect(dialog).toContainText('"tricky" is inverted');
  await expectAccessible(page);

  await expect(getButton(page, 'Import 3 questions')).toBeDisabled();
  await page.getByLabel('Model name').fill('our-7b');
  await page.getByRole('radio', { name: 'Models (1)' }).check();
  await expect(page.getByRole('grid', { name: 'Models in the files' })).toContainText(/our-7b.*33%/s);
  await expect(getButton(page, 'Import 3 questions')).toBeEnabled();
});
