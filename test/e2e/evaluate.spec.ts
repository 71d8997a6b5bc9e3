import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import type { Run } from '../../src/core/evaluation/run.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES } from '../support/tiny-sources.ts';
import { type App, expect, test } from './support/app.ts';
import {
  getButton,
  expectAccessible,
  clickMenuItem,
  getRegion,
  readSavedFile,
  getCombobox,
} from './support/page.ts';

const MARKUP_PROMPT = '<img id="injected" src="x"> What is 2 + 2?';
const JOB_TIMEOUT = { timeout: 600_000 };

const getMetricsRow = (page: Page, name: string) =>
  getRegion(page, 'Metrics')
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name, exact: true }) });

/** Evaluates a CSV file `name` of sums (success rate 0.9) and integrals (0.2). `allEasy` omits the integrals. */
async function evaluateFile(app: App, name: string, allEasy = false) {
  const rows = [{ prompt: MARKUP_PROMPT, success_rate: 1 }];
  for (let n = 2; n < 32; n++) {
    rows.push({ prompt: `What is ${n} plus ${n + 3}?`, success_rate: 0.9 });
    if (!allEasy)
      rows.push({
        prompt: `Evaluate the contour integral of z^${n} / sin(z) over |z| = ${n}.`,
        success_rate: 0.2,
      });
  }
  const path = join(app.directory, name);
  writeFileSync(path, stringify(rows, { header: true }));
  await app.stubOpenDialog(path);
  await getButton(app.page, 'Choose a file…').click();
  await getButton(app.page, 'Start the run').click();
  await expect(getCombobox(app.page, 'Run').locator(':checked')).toContainText(name, JOB_TIMEOUT);
}

test('a labelled file is evaluated, explored, exported, compared, and kept over a restart', async ({
  launch,
}) => {
  test.slow();
  const app = await launch();
  const { page } = app;
  await getButton(page, 'Evaluate').click();
  await expect(getButton(page, 'Cross-validate')).toBeDisabled();
  await expect(getButton(page, 'Download the full bank')).toBeVisible();
  await evaluateFile(app, 'R&D sums.csv');
  const reliability = page.getByRole('img', { name: 'Reliability' });
  await expect(reliability).toContainText('Measured difficulty');
  await expectAccessible(page);

  const run: Run = JSON.parse(
    await readSavedFile(app, 'run.json', () => clickMenuItem(page, 'Export', 'JSON')),
  );
  expect(run.questions).toBe(61);
  await expect(getMetricsRow(page, 'Calibrated').getByRole('cell').first()).toContainText(
    run.calibrated.auroc.toFixed(3),
  );
  expect(
    parse(await readSavedFile(app, 'run.csv', () => clickMenuItem(page, 'Export', 'CSV')), { columns: true }),
  ).toContainEqual(
    expect.objectContaining({
      slice: 'all',
      scorer: 'baseline',
      metric: 'mae',
      value: String(run.baseline.mae),
    }),
  );
  const report = await readSavedFile(app, 'run.html', () => clickMenuItem(page, 'Export', 'HTML report'));
  expect(report).toContain('<h1>Evaluation: R&amp;D sums.csv</h1>');
  expect(report.match(/src="data:image\/svg/g)).toHaveLength(4);
  expect(report).not.toMatch(/<script|(src|href)="http/);
  expect(
    await readSavedFile(app, 'roc.svg', () => clickMenuItem(page, 'Save “ROC curve” as an image', 'SVG')),
  ).toContain('Hard questions caught');
  expect(
    await readSavedFile(app, 'roc.png', () => clickMenuItem(page, 'Save “ROC curve” as an image', 'PNG')),
  ).toMatch(/^.PNG/);

  // Plotly handles clicks on an overlay above its points, hence `force`.
  const point = reliability.locator('.scatterlayer .trace').nth(2).locator('.point').last();
  await point.hover({ force: true });
  await expect(reliability.locator('.hovertext')).toContainText('Calibrated');
  await point.click({ force: true });
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(
    new RegExp(`\\b${run.plots.calibrated.reliability.at(-1).count} questions?`),
  );

  await getCombobox(page, 'Questions').selectOption('All questions');
  await expect(dialog).toContainText('61 questions');
  const errors = (await dialog.locator('tbody td:last-child').allInnerTexts()).map((text) =>
    Number(text.replace(/[+−]/, '')),
  );
  expect(errors.length).toBeGreaterThan(5);
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  await getButton(page, 'Question').click();
  await expect(dialog).toContainText(MARKUP_PROMPT);
  await expect(page.locator('#injected')).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await getButton(page, 'New run').click();
  await evaluateFile(app, 'easy.csv', true);
  await expect(getMetricsRow(page, 'Baseline').getByRole('cell').first()).toContainText('not defined');
  await getCombobox(page, 'Compare with').selectOption({ index: 1 });
  await expect(getMetricsRow(page, 'Baseline')).toContainText(`against ${run.baseline.mae.toFixed(3)}`);
  await expect(page.getByText('The compared run tested different data')).toBeVisible();
  const comparison = await readSavedFile(app, 'comparison.html', () =>
    clickMenuItem(page, 'Export', 'HTML report'),
  );
  expect(comparison).toContain(`against ${run.baseline.mae.toFixed(3)}`);
  await app.resize(1024, 700);
  await expect
    .poll(() =>
      page
        .getByRole('table', { name: 'Metrics' })
        .evaluate((table) => table.scrollWidth - (table.parentElement?.clientWidth ?? 0)),
    )
    .toBeLessThanOrEqual(0);

  await getButton(page, 'Delete this run').click();
  await getButton(page, 'Delete').click();
  await expect(getCombobox(page, 'Run').getByRole('option')).toHaveCount(1);
  await app.restart();
  await getButton(app.page, 'Evaluate').click();
  await expect(getCombobox(app.page, 'Run').getByRole('option')).toHaveText([/R&D sums.csv/]);
});

test('cross-validation of a public bank can be cancelled, and leads from a slice to a question’s outcomes', async ({
  launch,
}, testInfo) => {
  test.slow();
  const [home, mirror] = [testInfo.outputPath('home'), testInfo.outputPath('mirror')];
  for (const [path, content] of Object.entries(TINY_FILES)) {
    mkdirSync(dirname(join(mirror, path)), { recursive: true });
    writeFileSync(join(mirror, path), content);
  }
  await fetchTinyBank(home, mirror);
  const { page } = await launch({ env: { TOGMAL_HOME: home } });
  await getButton(page, 'Evaluate').click();
  await getButton(page, 'Cross-validate').click();
  await page.getByRole('main').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);

  await getButton(page, 'Cross-validate').click();
  await expect(page.getByText('Tested: 120 questions')).toBeVisible(JOB_TIMEOUT);
  await getRegion(page, 'Slices').getByRole('row', { name: 'tiny-primes' }).click();
  await expect(page.getByRole('dialog')).toContainText('60 questions');
  await page.getByRole('grid', { name: 'Questions, worst first' }).press('Enter');
  await expect(page.getByRole('list', { name: 'Each model’s outcome' }).getByRole('listitem')).toHaveCount(3);
});

test('the out-of-distribution prompts are fetched, grouped by kind and credited', async ({ launch }) => {
  test.skip(!process.env.TOGMAL_MIRROR, 'TOGMAL_MIRROR is not set');
  test.setTimeout(900_000);
  const { page } = await launch();
  await getButton(page, 'Evaluate').click();
  await page.getByRole('radio', { name: 'Outside prompts' }).check();
  await getButton(page, 'Download and test').click();
  const sets = getRegion(page, 'Outside prompts');
  await expect(sets).toContainText(/Adversarial.*XSTest\s*200.*Domain shift.*Newer benchmarks/s, JOB_TIMEOUT);
  await expect(page.getByRole('img', { name: 'Risk levels of outside prompts' })).toContainText('MT-Bench');
  await page.getByText('Sources, credit and licences').click();
  await expect(page.getByRole('main').getByRole('link')).toHaveCount(6);
  await expectAccessible(page);
});
