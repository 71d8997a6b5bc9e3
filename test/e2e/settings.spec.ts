import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolvePaths } from '../../src/engine/runtime/paths.ts';
import { readFixture } from '../formats/support/fixtures.ts';
import { expect, test } from './support/app.ts';
import { getButton, expectAccessible, getRegion } from './support/page.ts';

let directory: string;
test.beforeEach(() => void (directory = mkdtempSync(join(tmpdir(), 'togmal-settings-'))));
test.afterEach(() => rmSync(directory, { recursive: true, force: true }));

test('the chosen theme persists across a restart, and every source is credited', async ({ launch }) => {
  const app = await launch();
  await getButton(app.page, 'Settings').click();
  await app.page.getByText('Sources, credit and licences').click();
  await expect(getRegion(app.page, 'Question bank').getByRole('rowheader')).toHaveCount(28);
  await expectAccessible(app.page);

  await app.page.getByRole('radio', { name: 'Dark' }).check();
  await app.restart();
  await expect(app.page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('a failed download names its sources, offers a retry and leaves the summary in use', async ({
  launch,
}) => {
  const { page } = await launch({ env: { TOGMAL_MIRROR: directory } });
  await getButton(page, 'Download the full bank').click();
  await expect(page.getByRole('alert')).toContainText(/MMLU-Pro: .*CRUXEval: /s);
  await expect(getButton(page, 'Try again')).toBeEnabled();
  await expect(page.getByRole('contentinfo')).toContainText('Built-in summary');
  await expectAccessible(page);
});

test("an earlier release's bank offers an update with its size, and keeps its rows if that fails", async ({
  launch,
}) => {
  writeFileSync(join(directory, 'bank.sqlite'), readFixture('public-bank.sqlite'));
  const { page } = await launch({ env: { TOGMAL_HOME: directory, TOGMAL_MIRROR: directory } });
  await expect(page.getByRole('contentinfo')).toContainText('214 questions · update available');
  await getButton(page, 'Settings').click();
  const section = getRegion(page, 'Question bank');
  await expect(section).toContainText(/An update adds \d+ sources \(\d+ MB from GitHub\)/);
  await getButton(page, 'Update the bank').click();
  await expect(section.getByRole('alert')).toContainText(/The bank has 1 of the \d+ sources/, {
    timeout: 60_000,
  });
  await expect(section).toContainText('214 questions');
  await expectAccessible(page);
});

test('a download shows in the status bar, lets prompts be scored, and can be cancelled there', async ({
  launch,
}) => {
  test.skip(!process.env.TOGMAL_MIRROR, 'TOGMAL_MIRROR is not set');
  const { page } = await launch();
  const statusBar = page.getByRole('contentinfo');
  await getButton(page, 'Download the full bank').click();
  await expect(statusBar).toContainText(/Fetching the public bank.*\d+%/s);
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Why is the sky blue?');
  await expect(getRegion(page, 'Verdict')).toBeVisible();

  await statusBar.getByRole('button', { name: 'Cancel' }).click();
  await expect(statusBar.getByRole('progressbar')).toBeHidden();
  await getButton(page, 'Clear the prompt').click();
  await expect(getButton(page, /^Download the (full bank|rest)$/)).toBeVisible();
});

test('a damaged model is explained and replaced from a directory, and the pending prompt is scored', async ({
  launch,
}) => {
  writeFileSync(join(directory, 'config.json'), 'damaged');
  const app = await launch({ env: { TOGMAL_MODEL_CACHE: directory } });
  const { page } = app;
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Why is the sky blue?');
  await expect(page.getByRole('alert')).toContainText('The embedding model is damaged');
  await getButton(page, 'Use a folder…').click();

  await app.stubOpenDialog(app.directory);
  await getButton(page, 'Load from a folder…').click();
  await expect(getRegion(page, 'Embedding model')).toContainText(
    'does not contain the Xenova/all-MiniLM-L6-v2 model',
  );
  await app.stubOpenDialog(resolvePaths({}).modelCache);
  await getButton(page, 'Load from a folder…').click();
  await expect(getRegion(page, 'Embedding model')).toContainText('Ready');

  await getButton(page, 'Assess').click();
  await expect(getRegion(page, 'Verdict')).toBeVisible();
});
