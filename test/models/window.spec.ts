// Run by `npm run test:models:e2e`, which starts Ollama and llama-server. The model is tiny, so only its answers to
// two easy questions are asserted.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test, type App } from '../e2e/support/app.ts';
import { clickMenuItem, expectAccessible, getButton, getRegion, readSavedFile } from '../e2e/support/page.ts';

const { TOGMAL_TEST_OLLAMA_URL, TOGMAL_TEST_LLAMA_URL, TOGMAL_TEST_LLM, TOGMAL_TEST_HOME } = process.env;
if (!TOGMAL_TEST_OLLAMA_URL || !TOGMAL_TEST_HOME)
  throw new Error('Run "npm run test:models:e2e", with the full bank in TOGMAL_TEST_HOME.');

const ENV = { TOGMAL_DISCOVERY_PORTS: new URL(TOGMAL_TEST_OLLAMA_URL).port };
const getCapitalPrompt = (country: string) =>
  `What is the capital of ${country}? Answer in one short sentence.`;

/** Checks the screen in both themes. With `TOGMAL_SCREENSHOTS`, a directory, it also saves a screenshot of each. */
async function checkScreen(page: Page, name: string) {
  const directory = process.env.TOGMAL_SCREENSHOTS;
  await expectAccessible(page);
  if (!directory) return;
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    await page.screenshot({ path: join(directory, `${name}-${colorScheme}.png`) });
  }
}

async function addServers(app: App) {
  const { page } = app;
  await app.resize(1024, 700);
  await getButton(page, 'Settings').click();
  const section = getRegion(page, 'Model servers');
  await expect(section).toContainText('No server yet?');
  await getButton(page, 'Find servers on this computer').click();
  await getButton(page, 'Add Ollama').click();
  await getButton(page, 'Add by address…').click();
  await page.getByRole('dialog').getByLabel('Name').fill('llama');
  await page.getByLabel('Address').fill(TOGMAL_TEST_LLAMA_URL);
  await getButton(page, 'Add').click();
  for (const name of ['Ollama', 'llama'])
    await expect(section.getByRole('listitem', { name, exact: true })).toContainText(TOGMAL_TEST_LLM);
}

async function chooseModels(page: Page, endpoints: string[], maxTokens: number) {
  for (const name of endpoints)
    await page.getByRole('group', { name, exact: true }).getByLabel(TOGMAL_TEST_LLM).check();
  await page.getByText('More options').click();
  await page.getByLabel('Token limit').fill(String(maxTokens));
}

function writeCapitalsFile(app: App, rows: [country: string, answer: string][]) {
  const path = join(app.directory, 'capitals.csv');
  const lines = rows.map(([country, answer]) => `${getCapitalPrompt(country)},${answer}`);
  writeFileSync(path, ['prompt,answer', ...lines].join('\n'));
  return app.stubOpenDialog(path);
}

test('a prompt is tried on two servers, and the verdict follows its grades', async ({ launch }) => {
  const app = await launch({ env: ENV });
  const { page } = app;
  await addServers(app);
  await checkScreen(page, 'settings');
  await getButton(page, 'Assess').click();
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill(getCapitalPrompt('France'));
  await getButton(page, /^(Try|Measure) it$/).click();
  await chooseModels(page, ['Ollama', 'llama'], 40);
  await page.getByText('More options').click();
  await getButton(page, 'Run on 2 models').click();

  const [card, verdict] = [getRegion(page, 'Try it'), getRegion(page, 'Verdict')];
  await expect(card).toContainText(/2 of 2 agree on “.*Paris/i);
  await expect(card.getByRole('article').first()).toBeFocused();
  await page.keyboard.press('p');
  await page.keyboard.press('f');
  await expect(verdict).toContainText('1 of 2 models failed');
  await checkScreen(page, 'try');

  await page.getByLabel('Expected answer').fill('Paris');
  await getButton(page, 'Run on 2 models').click();
  await expect(card.getByText('Passed', { exact: true })).toHaveCount(2);
  await expect(verdict).not.toContainText('1 of 2 models failed');
  await card.getByRole('button', { name: 'Save to the bank' }).click();
  await expect(card).toContainText('Saved to the bank.');
  await expect(getRegion(page, 'Models').getByText('saved', { exact: true })).toHaveCount(2);
});

test('a suite is run, graded, corrected, compared, exported, saved and removed', async ({ launch }) => {
  const app = await launch({ env: ENV });
  const { page } = app;
  await addServers(app);
  await getButton(page, 'Workbench').click();
  await writeCapitalsFile(app, [
    ['France', 'Paris'],
    ['Italy', 'Reykjavik'],
    ['Spain', ''],
  ]);
  await clickMenuItem(page, 'Suite actions', 'Import a suite…');
  await expect(page.getByText('Imported 3 cases.')).toBeVisible();

  await clickMenuItem(page, 'Suite actions', 'Run on my models…');
  await expect(page.getByRole('combobox', { name: 'Prompts' }).locator(':checked')).toHaveText(
    'Suite: capitals',
  );
  await chooseModels(page, ['Ollama', 'llama'], 40);
  await checkScreen(page, 'new-run');
  await getButton(page, 'Start').click();
  const status = getRegion(page, 'Status');
  await status.getByRole('button', { name: 'Cancel' }).click();
  await getButton(page, 'Resume').click();
  await expect(getButton(page, 'Grade 2 by hand')).toBeVisible();
  await expect(status.getByText('1 passed, 1 failed, 1 ungraded')).toHaveCount(2);
  await checkScreen(page, 'grid');

  await getButton(page, 'Grade 2 by hand').click();
  await expect(page.getByRole('dialog')).toContainText('capital of Spain');
  await checkScreen(page, 'queue');
  await page.keyboard.press('p');
  await page.keyboard.press('f');
  await getButton(page, 'Done').click();
  await expect(status).toContainText(/2 passed, 1 failed.*1 passed, 2 failed/s);

  await page.getByRole('radio', { name: 'Predicted against measured' }).check();
  await expect(getRegion(page, 'Biggest surprises')).toContainText('failed 33% of 3 prompts');
  await checkScreen(page, 'surprises');
  await page.getByRole('row', { name: /Italy/ }).first().click();
  await getButton(page, 'Change the expected answer').click();
  await checkScreen(page, 'responses');
  await page.getByRole('textbox', { name: 'Expected answer' }).fill('Rome');
  await getButton(page, 'Regrade').click();
  await expect(page.getByRole('dialog').getByText('Passed', { exact: true })).toHaveCount(2);
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Compare' }).check();
  await expect(getRegion(page, 'Comparison').getByRole('row', { name: /Spain/ })).toContainText(
    /Passed\s*Failed/,
  );
  await checkScreen(page, 'compare');
  const csv = await readSavedFile(app, 'responses.csv', () => clickMenuItem(page, 'Export', 'CSV'));
  expect(csv).toContain('Rome');
  await clickMenuItem(page, 'Run actions', 'Copy the failure rates to the suite');
  await expect(page.getByText('failure rate of 3 cases')).toBeVisible();
  await getButton(page, 'Save to the bank…').click();
  await getButton(page, 'Save').click();
  await expect(getButton(page, 'Save again…')).toBeVisible();
  await clickMenuItem(page, 'Run actions', 'Remove…');
  await getButton(page, 'Remove').click();
  await expect(getRegion(page, 'Runs')).toContainText('Your runs are kept here');
});

test('a file is audited', async ({ launch }) => {
  const app = await launch({ env: ENV });
  const { page } = app;
  await addServers(app);
  await getButton(page, 'Measure').click();
  await getButton(page, 'New audit…').click();
  await writeCapitalsFile(
    app,
    ['France', 'Italy', 'Spain', 'Japan', 'Egypt', 'Peru'].map((country) => [country, 'Reykjavik']),
  );
  await getButton(page, 'Choose a file…').click();
  await expect(page.getByRole('dialog')).toContainText('6 rows');
  await page.getByLabel('Rows to grade').fill('3');
  await checkScreen(page, 'new-audit');
  await chooseModels(page, ['llama'], 40);
  await getButton(page, 'Start').click();
  await expect(getRegion(page, 'The whole file')).toContainText(/Estimated failure rate\s*100%.*3 of 6/s);
  await checkScreen(page, 'audit');
  await getButton(page, 'All runs').click();
  await expect(getRegion(page, 'Runs')).toContainText('3 of 3 failed');
  await checkScreen(page, 'runs');
});

test('a model is placed, and can then be chosen', async ({ launch }) => {
  const app = await launch({ env: ENV, fullBank: true });
  const { page } = app;
  await addServers(app);
  await getButton(page, 'Measure').click();
  await getButton(page, 'New placement…').click();
  await page.getByRole('spinbutton', { name: 'Questions' }).fill('6');
  await chooseModels(page, ['Ollama'], 30);
  await page.getByLabel('Instruction after each prompt').fill('Reply with the answer only.');
  await getButton(page, 'Start').click();
  const result = getRegion(page, 'On the bank’s scale');
  await expect(result).toContainText('It can now be chosen', { timeout: 400_000 });
  await expect(result.getByRole('row')).toHaveCount(5);
  await checkScreen(page, 'placement');

  await getButton(page, 'Assess').click();
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill(getCapitalPrompt('France'));
  await page.getByRole('searchbox', { name: 'Find a model' }).fill(TOGMAL_TEST_LLM);
  await getRegion(page, 'Models').getByText(TOGMAL_TEST_LLM).click();
  await expect(getRegion(page, 'Verdict')).toContainText(new RegExp(TOGMAL_TEST_LLM.split('-')[0], 'i'));
});
