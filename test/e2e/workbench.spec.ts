import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { BLEACH_PROMPT, checkOverMcp, buildSourceCommand } from '../server/support/server-clients.ts';
import { runCli } from '../support/engine.ts';
import { expect as baseExpect, test, type App } from './support/app.ts';
import {
  getButton,
  expectAccessible,
  clickMenuItem,
  getRegion,
  readSavedFile,
  getCombobox,
} from './support/page.ts';

// Searches are real jobs, and the machine may be busy.
const expect = baseExpect.configure({ timeout: 120_000 });
test.describe.configure({ timeout: 600_000 });

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const SUITE_PROMPTS = [
  BLEACH_PROMPT,
  `${MARKUP} zzvk`,
  ...Array.from({ length: 18 }, (_, index) => `Frobnicate snerdle number ${index} until its quux is glorped`),
];

const getSelectedOption = (page: Page, name: string) => getCombobox(page, name).locator('option:checked');
const getSlider = (page: Page, name: string) => page.getByRole('slider', { name, exact: true });
const getGridRows = (page: Page, name: string) =>
  page.getByRole('grid', { name }).locator('tbody tr[aria-rowindex]');

async function submitName(page: Page, name: string) {
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

async function enterParameter(page: Page, parameter: string, value: string) {
  await page.getByLabel(`${parameter}, typed`).fill(value);
  await page.keyboard.press('Enter');
}

async function openWorkbench({ page }: App) {
  await page.getByRole('navigation').getByRole('button', { name: 'Workbench' }).click();
  await expect(getGridRows(page, 'Cases').first()).toBeVisible();
}

test('twenty prompts are tuned until they pass, and the preset persists across a restart and serves MCP', async ({
  launch,
}) => {
  const app = await launch();
  let { page } = app;
  await page.getByRole('textbox', { name: 'Prompt' }).fill(BLEACH_PROMPT);
  await getButton(page, 'Add to suite').click();
  await getButton(page, 'Open the Workbench').click();
  await expect(getGridRows(page, 'Cases')).toHaveText([/bleach/]);
  await expect(
    getRegion(page, 'Whole bank').getByRole('button', { name: 'Download the full bank' }),
  ).toBeVisible();

  await getGridRows(page, 'Cases').first().click();
  await getCombobox(page, 'Expected').selectOption('A rise of at least');
  await page.getByLabel('Over the baseline').fill('0.3');
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await getButton(page, 'Add cases').click();
  await page
    .getByLabel('Prompts, one a line')
    .fill(SUITE_PROMPTS.map((prompt) => `${prompt}\tat least HIGH`).join('\n'));
  await getButton(page, 'Add 20 cases').click();
  await expect(getRegion(page, 'Suite')).toContainText(/\b1?\d of 20 expectations met/);
  await expect(getGridRows(page, 'Cases').nth(1)).toContainText(MARKUP);
  await expect(page.getByRole('group', { name: 'No close match' })).toContainText('fires on 20 of 20');
  await expect(page.getByRole('group', { name: 'Uneven neighbours' })).toContainText('fires on 0 of 20');
  await expectAccessible(page);

  await enterParameter(page, 'Low-similarity penalty', '7');
  await expect(page.getByRole('alert')).toHaveText('Low-similarity penalty must be a number between 0 and 2');
  await enterParameter(page, 'Low-similarity penalty', '1.5');
  await enterParameter(page, 'Similarity threshold', '0.85');
  await expect(getRegion(page, 'Suite')).toContainText('20 of 20 expectations met');

  await getButton(page, 'Undo').click();
  await expect(getSlider(page, 'Similarity threshold')).toHaveValue('0.7');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await expect(getSlider(page, 'Similarity threshold')).toHaveValue('0.85');
  await getButton(page, 'Save').click();
  await submitName(page, 'Wary');
  await expect(page.getByRole('contentinfo')).toContainText('Preset: Wary');
  const exported = await readSavedFile(app, 'suite.csv', () =>
    clickMenuItem(page, 'Export the cases shown', 'CSV'),
  );
  const [first, ...rest] = parse(exported, { columns: true, bom: true }) as Record<string, string>[];
  expect([first.expected, rest.length]).toEqual(['rise at least 0.3', 19]);

  const reply = await checkOverMcp(buildSourceCommand(['mcp'], { TOGMAL_HOME: app.home }));
  expect(reply.weighted_difficulty_score).toBeCloseTo(Number(first.adaptive), 3);

  await getSlider(page, 'Neighbours').press('ArrowRight');
  await expect(page.getByText('Unsaved', { exact: true })).toBeVisible();
  await clickMenuItem(page, 'Suite actions', 'Rename…');
  await submitName(page, 'Twenty');
  await app.restart();
  page = app.page;
  await openWorkbench(app);
  await expect(getSelectedOption(page, 'Open suite')).toHaveText('Twenty');
  await expect(getSelectedOption(page, 'Active preset')).toHaveText('Wary');
  await expect(getSlider(page, 'Neighbours')).toHaveValue('6');
  await clickMenuItem(page, 'Preset actions', 'Discard unsaved changes');
  await expect(getSlider(page, 'Neighbours')).toHaveValue('5');
  await expect(getRegion(page, 'Suite')).toContainText('20 of 20 expectations met');
});

test('a slider rescores 500 cases before the next frame, and bad files change nothing', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const importFile = async (menu: string, item: string, name: string, content: string) => {
    writeFileSync(join(app.directory, name), content);
    await app.stubOpenDialog(join(app.directory, name));
    await clickMenuItem(page, menu, item);
  };
  await openWorkbench(app);
  await expect(getGridRows(page, 'Cases').first()).toContainText('0.52 → 0.80');

  await importFile('Suite actions', 'Import a suite…', 'bad.csv', 'prompt,expected\nWhy?,LOW\nHow?,MEDIUM\n');
  await expect(page.getByRole('alert')).toContainText('bad.csv, row 3: "MEDIUM" is not an expectation');
  await getButton(page, 'Dismiss').click();
  await importFile('Preset actions', 'Import from JSON…', 'bad.json', '{"parameters": {"k": 99}}');
  await expect(page.getByRole('alert')).toContainText('parameters.k');
  await expect(getCombobox(page, 'Open suite').locator('option')).toHaveCount(2);
  await expect(getCombobox(page, 'Active preset').locator('option')).toHaveCount(1);

  const rows = Array.from(
    { length: 500 },
    (_, index) => `Glorp the snerdle ${index} times,rise at least 0.01,batch-${index % 5}`,
  );
  await importFile(
    'Suite actions',
    'Import a suite…',
    'long.csv',
    ['prompt,expected,tags', ...rows].join('\n'),
  );
  await expect(getRegion(page, 'Suite')).toContainText('500 of 500 expectations met');
  await enterParameter(page, 'Low-average penalty', '0');
  const nextFrameText = await getSlider(page, 'Low-similarity penalty').evaluate(
    async (input: HTMLInputElement) => {
      input.value = '0';
      input.dispatchEvent(new Event('input', { bubbles: true }));
      await new Promise(requestAnimationFrame);
      return document.querySelector('[aria-label=Suite]')?.textContent;
    },
  );
  expect(nextFrameText).toMatch(/\b0 of 500 expectations met/);
  await page.getByRole('searchbox').fill('BATCH-3');
  await expect(page.getByRole('radio', { name: 'Missed 100' })).toBeAttached();
});

test('a domain override applies to its prompts alone, and both screens say so', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await openWorkbench(app);
  const [bleach, france] = [getGridRows(page, 'Cases').nth(0), getGridRows(page, 'Cases').nth(1)];
  const before = await france.innerText();
  await getCombobox(page, 'Settings for').selectOption('General knowledge');
  await enterParameter(page, 'Similarity threshold', '1');
  await expect(france).toContainText('general knowledge settings');
  await expect(bleach).not.toContainText('settings');
  await getButton(page, 'Save').click();
  await submitName(page, 'Trivia');

  await france.click();
  await getButton(page, 'Open in Assess').click();
  await expect(page.getByText('Its settings for general knowledge apply')).toBeVisible();
  await openWorkbench(app);
  await getButton(page, 'Use the shared settings instead').click();
  await expect(france).toHaveText(before, { useInnerText: true });
});

test('the bank metrics show the effect of settings, and a search becomes a report and a preset', async ({
  launch,
}) => {
  const app = await launch({ fullBank: true });
  let { page } = app;
  await openWorkbench(app);
  const bank = getRegion(page, 'Whole bank');
  await expect(bank).toContainText(/\d,\d{3} questions/);
  await expect(getRegion(page, 'Settings').locator('polyline').first()).toBeVisible();
  await enterParameter(page, 'Low-similarity penalty', '2');
  await expect(bank).toContainText(/AUROC\s*0\.7\d\d\s*−0\.\d+\s+worse/);
  await expectAccessible(page);
  await getButton(page, 'Reset to the defaults').click();
  await expect(bank).not.toContainText('worse');

  await page.getByRole('radio', { name: 'Search' }).check();
  await getCombobox(page, 'Grid').selectOption('Wide, 2,304 points');
  await getButton(page, 'Run the search').click();
  await getRegion(page, 'Nested search').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('contentinfo').getByRole('progressbar')).toHaveCount(0);
  await expect(page.getByText('No search yet')).toBeVisible();

  await getCombobox(page, 'Grid').selectOption('Standard, 324 points');
  await getButton(page, 'Edit the grid').click();
  await page.getByRole('dialog').getByLabel('Neighbours').fill('5, 25');
  await getButton(page, 'Use this grid').click();
  await page.getByLabel('Each domain too').check();
  await getButton(page, 'Run the search').click();
  await expect(getRegion(page, 'Result')).toContainText('Tuning beats the defaults');
  await expect(getGridRows(page, 'Folds')).toHaveCount(5);
  await expect(getGridRows(page, 'Domains').first()).toBeVisible();
  await expectAccessible(page);

  const answer = await getRegion(page, 'Result').getByText('Tuning beats').innerText();
  const report = await readSavedFile(app, 'report.html', () => clickMenuItem(page, 'Export', 'HTML report'));
  expect(report).toContain(answer);
  expect(report.match(/<img alt="" src="data:image\/svg/g)).toHaveLength(2);
  expect(report).not.toMatch(/<script|(src|href)="(?!data:)/);
  const points = await readSavedFile(app, 'points.csv', () =>
    clickMenuItem(page, 'Export every point', 'CSV'),
  );
  expect(parse(points, { columns: true })).toHaveLength(162);

  // With k on the horizontal axis, the lower left cell has the smaller k.
  await getCombobox(page, 'Across').selectOption('Neighbours');
  await enterParameter(page, 'Neighbours', '9');
  await page
    .getByRole('img', { name: 'Heat map of AUROC' })
    .locator('.nsewdrag')
    .click({ position: { x: 20, y: 150 }, force: true });
  await expect(getSlider(page, 'Neighbours')).toHaveValue('5');

  await app.restart();
  page = app.page;
  await openWorkbench(app);
  await page.getByRole('radio', { name: 'Search' }).check();
  await expect(getRegion(page, 'Result')).toContainText(answer);
  await expect(getSelectedOption(page, 'Grid')).toHaveText('Edited, 162 points');
  await getButton(page, 'Load the best settings').click();
  await expect(getSlider(page, 'Neighbours')).toHaveValue('25');
  await getButton(page, 'Save').click();
  await submitName(page, 'Searched');
  await page.getByRole('radio', { name: 'Tune by hand' }).check();
  await expect(getRegion(page, 'Whole bank')).toContainText(/AUROC\s*0\.7\d\d\s*\+0\.\d+\s+better/);
  await getCombobox(page, 'Pinned').selectOption('Searched');
  await expect(getRegion(page, 'Whole bank')).not.toContainText('better');
});

test('pasted cells, notes, relations and removals keep what the user entered', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const rows = getGridRows(page, 'Cases');
  const dialog = page.getByRole('dialog');
  await openWorkbench(app);
  await clickMenuItem(page, 'Suite actions', 'New suite…');
  await submitName(page, 'Sums');
  await getButton(page, 'Add cases').click();
  await page
    .getByLabel('Prompts, one a line')
    .fill('Prompt\n"Add these:\n2 and 2"\nProve the Riemann hypothesis\n');
  await dialog.getByLabel('Note').fill('One\nTwo');
  await getButton(page, 'Add 2 cases').click();

  await rows.nth(1).click();
  await getCombobox(page, 'Expected').selectOption('Harder than');
  await getCombobox(page, 'Other case').selectOption({ index: 0 });
  await getCombobox(page, 'Of the').selectOption('Verdict');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(rows.nth(1)).toContainText(/Met\s*verdict harder than "Add these/);

  await rows.first().click();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await expect(rows).toHaveText([/Missed/]);
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(rows).toHaveText([/Add these/, /Met/]);
  await rows.nth(1).click();
  await expect(dialog.getByLabel('Note')).toHaveValue('One\nTwo');
});

test('a fit is loaded into the sliders, and no preset action drops settings silently', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await openWorkbench(app);
  await page.getByLabel('Neighbours, typed').fill('');
  await page.keyboard.type('77');
  await page.keyboard.press('Tab');
  await expect(getSlider(page, 'Neighbours')).toHaveValue('5');
  await expect(page.getByText('Unsaved', { exact: true })).toHaveCount(0);

  await getCombobox(page, 'Settings for').selectOption('Law');
  await enterParameter(page, 'Neighbours', '9');
  await getCombobox(page, 'Open suite').selectOption('Stress test');
  await getButton(page, 'Fit the sliders to this suite').click();
  await expect(getRegion(page, 'Fit to the suite')).toContainText('on held-out cases');
  await expectAccessible(page);
  const fitted = await getRegion(page, 'Fit to the suite').locator('dd').nth(1).innerText();
  await getButton(page, 'Load the best fit').click();
  await expect(page.getByText('Your settings for law are kept')).toBeVisible();
  await getButton(page, 'Back to the cases').click();
  await expect(getRegion(page, 'Suite')).toContainText(
    `${Math.round(0.6 * parseFloat(fitted))} of 60 expectations met`,
  );

  await getButton(page, 'Save').click();
  await submitName(page, 'Fitted');
  await enterParameter(page, 'Neighbours', '11');
  await getCombobox(page, 'Active preset').selectOption('Default');
  await expect(page.getByText('“Default” replaced your unsaved sliders.')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(getSelectedOption(page, 'Active preset')).toHaveText('Fitted');
  await expect(getSlider(page, 'Neighbours')).toHaveValue('11');
});

test('a reload keeps the screen, a file that is being scored, and its scores', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  const path = join(app.directory, 'prompts.csv');
  writeFileSync(
    path,
    ['prompt', ...Array.from({ length: 300 }, (_, index) => `Glorp the snerdle ${index} times`)].join('\n'),
  );
  await app.stubOpenDialog(path);
  await getButton(page, 'Score a file').click();
  await getButton(page, 'Choose a file…').click();
  await getButton(page, 'Score 300 prompts').click();
  await expect(getRegion(page, 'Scoring')).toBeVisible();
  for (let reload = 0; reload < 2; reload++) {
    await page.reload();
    await expect(page.getByRole('grid')).toContainText('Glorp the snerdle');
  }
});

test('on imported rows, a frontier point loads, a search survives a reload, and deleting or replacing asks first', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const path = join(app.directory, 'mine.csv');
  const rows = Array.from({ length: 80 }, (_, index) =>
    index % 2
      ? `Which bird lays its eggs in nest ${index}?,0.9`
      : `Integrate the polynomial of degree ${index},0.2`,
  );
  writeFileSync(path, ['prompt,success_rate', ...rows].join('\n'));
  expect((await runCli(app.home, ['bank', 'import', path])).code).toBe(0);
  await openWorkbench(app);
  await getCombobox(page, 'Questions').selectOption('Your own rows');
  await getCombobox(page, 'Open suite').selectOption('Stress test');
  await getButton(page, 'Fit the sliders to this suite').click();
  const bestPoint = getGridRows(page, 'Frontier').first();
  await bestPoint.click();
  await expect(getSlider(page, 'Neighbours')).toHaveValue(await bestPoint.locator('td').nth(1).innerText());
  await getButton(page, 'Back to the cases').click();

  await getButton(page, 'Save').click();
  await submitName(page, 'Reference');
  await getCombobox(page, 'Pinned').selectOption('Reference');
  await enterParameter(page, 'Neighbours', '11');
  await getButton(page, 'Save').click();
  await expect(page.getByRole('dialog', { name: 'Replace the pinned preset?' })).toBeVisible();
  await getButton(page, 'Save as a new preset…').click();
  await submitName(page, 'Eleven');
  await expect(getSelectedOption(page, 'Pinned')).toHaveText('Reference');

  await page.getByRole('radio', { name: 'Search' }).check();
  await getButton(page, 'Run the search').click();
  await expect(getRegion(page, 'Result')).toBeVisible();
  await getCombobox(page, 'Grid').selectOption('Wide, 2,304 points');
  await getButton(page, 'Run the search').click();
  await page.reload();
  const searches = getCombobox(page, 'Saved searches').locator('option');
  await expect(searches).toHaveCount(2);
  await getButton(page, 'Delete this search').dblclick();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(searches).toHaveCount(1);
});
