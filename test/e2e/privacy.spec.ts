import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFilesContaining } from '../support/find-text.ts';
import { expect, test, type App } from './support/app.ts';
import { expectAccessible, getButton, getRegion } from './support/page.ts';

const SECRET = 'zqxjvkw';

const getHistoryEntries = ({ page }: App) => getRegion(page, 'History').getByRole('listitem');

async function assessPrompt({ page }: App, prompt: string) {
  await page.getByRole('textbox', { name: 'Prompt' }).fill(prompt);
  await expect(getRegion(page, 'Verdict')).toBeVisible();
}

/** Makes both native dialogs return `path`, and returns a function that reads the options of the last one shown. */
async function recordDialogs({ electron }: App, path: string) {
  await electron.evaluate(({ dialog }, path) => {
    dialog.showOpenDialog = dialog.showSaveDialog = async (_window, options) => {
      globalThis.dialogOptions = options;
      return { canceled: false, filePath: path, filePaths: [path] };
    };
  }, path);
  return () => electron.evaluate(() => globalThis.dialogOptions);
}

test('the history is searched and turned off, and a removed prompt is in no file of the home', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const entries = getHistoryEntries(app);
  await assessPrompt(app, 'Why is the sky blue?');
  await expect(entries).toHaveCount(1);
  await assessPrompt(app, `Is ${SECRET} ill?`);
  await expect(entries).toHaveCount(2);
  await page.getByRole('searchbox', { name: 'Search the history' }).fill('BLUE sky');
  await expect(entries).toHaveText([/sky blue/]);
  await expectAccessible(page);
  await entries.first().getByRole('button').first().click();
  await page.getByRole('searchbox', { name: 'Search the history' }).clear();
  expect(findFilesContaining(app.home, SECRET)).not.toEqual([]);

  // Picking an entry schedules it to be recorded again, which its removal must cancel.
  await page.clock.install();
  const secretEntry = entries.filter({ hasText: SECRET });
  await secretEntry.getByRole('button').first().click();
  await expect(page.getByRole('textbox', { name: 'Prompt' })).toHaveValue(new RegExp(SECRET));
  await secretEntry.getByRole('button', { name: 'Remove from the history' }).click();
  await expect(entries).toHaveCount(1);
  await page.clock.runFor(5000);
  await getButton(page, 'Turn off').click();
  await expect(getRegion(page, 'History')).toContainText('The history is off');
  await assessPrompt(app, `Is ${SECRET} well?`);
  await page.clock.runFor(5000);

  await app.restart();
  await expect(getHistoryEntries(app)).toHaveText([/sky blue/]);
  expect(findFilesContaining(app.home, SECRET)).toEqual([]);
  expect(statSync(app.home).mode & 0o077).toBe(0);
});

test('the dialogs back up and restore, remember their directory, and spare other files', async ({
  launch,
}) => {
  const app = await launch();
  const directory = join(app.directory, 'Données 資料');
  mkdirSync(directory);
  await assessPrompt(app, 'Why is the sky blue?');
  await expect(getHistoryEntries(app)).toHaveCount(1);
  await app.clickMenu('settings');

  const otherPath = join(directory, 'photos.zip');
  writeFileSync(otherPath, 'photos');
  await recordDialogs(app, otherPath);
  await getButton(app.page, 'Back up…').click();
  await expect(app.page.getByRole('alert')).toContainText('is not a ToGMAL backup');
  expect(readFileSync(otherPath, 'utf8')).toBe('photos');

  // A name typed without an extension gets the suggested one.
  let readDialogOptions = await recordDialogs(app, join(directory, 'mine'));
  await app.page.getByRole('checkbox', { name: 'Include the history of prompts' }).check();
  await getButton(app.page, 'Back up…').click();
  await expect(getRegion(app.page, 'Backup')).toContainText('1 history prompt to mine.zip');
  expect(await readDialogOptions()).toMatchObject({
    defaultPath: expect.stringContaining(join(directory, 'togmal-backup-')),
    filters: [{ extensions: ['zip'] }],
  });

  await app.restart();
  const { page } = app;
  await app.clickMenu('settings');
  readDialogOptions = await recordDialogs(app, join(directory, 'mine.zip'));
  await getButton(page, 'Restore…').click();
  await expect(page.getByRole('dialog')).toContainText(/holds .*1 history prompt.*It replaces/s);
  expect(await readDialogOptions()).toMatchObject({ defaultPath: directory, properties: ['openFile'] });
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();

  const safetyCopies = page.getByRole('list', { name: 'Safety copies' }).getByRole('listitem');
  await expect(safetyCopies).toHaveCount(1);
  await expectAccessible(page);
  await safetyCopies.getByRole('button').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(safetyCopies).toHaveCount(0);
});
