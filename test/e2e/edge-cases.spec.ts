import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { STRESS_SUITE } from '../../src/core/suites/stress.ts';
import { expect, test } from './support/app.ts';
import { clickMenuItem, expectAccessible, getButton, getRegion, readSavedFile } from './support/page.ts';

const MARKUP = '<img src=x onerror=alert(1)> What is 2 + 2?';

test('varies a prompt, compares a variation with it, and opens them in Measure', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await app.resize(1024, 700);
  await page.getByRole('textbox', { name: 'Prompt' }).fill('What is the remainder when 250 is divided by 7?');
  await getButton(page, 'Vary and compare').click();
  await page.getByLabel('Expected answer').fill('5');
  const largerRow = page
    .getByRole('grid', { name: 'Variations' })
    .getByRole('row', { name: 'Larger numbers' });
  await expect(largerRow).toContainText('may differ');
  await expectAccessible(page);

  await largerRow.click();
  await expect(getRegion(page, 'First').locator('del')).toHaveText(['250', '7']);
  await expect(getRegion(page, 'What moved each score')).toContainText(/Changing “250” to “250\d{3}”/);
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Variations' }).check();
  await getButton(page, 'Measure them').click();
  await expect(page.getByRole('dialog').getByRole('combobox').first().locator(':checked')).toContainText(
    'Variations: What is the remainder',
  );
});

test('triages a scored file, and exports its routes and report', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await app.resize(1024, 700);
  const prompts = [MARKUP, ...STRESS_SUITE.cases.map(({ prompt }) => prompt)].slice(0, 30);
  const path = join(app.directory, 'prompts.json');
  writeFileSync(path, JSON.stringify(prompts.map((prompt) => ({ prompt }))));
  await app.stubOpenDialog(path);
  await getButton(page, 'Score a file').click();
  await getButton(page, 'Choose a file…').click();
  await getButton(page, 'Score 30 prompts').click();
  await getButton(page, 'Triage').click();
  const decision = getRegion(page, 'Decision');
  await expect(decision).toContainText('Only predicted');
  await page.getByRole('button', { name: /^Stronger model:/ }).click();
  await page.getByLabel('Search the models').fill('gpt-4o');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('grid', { name: 'Routed prompts' })).toContainText('If escalated');
  await expectAccessible(page);

  await decision.getByRole('checkbox').uncheck();
  await page.getByRole('slider', { name: 'Can escalate' }).fill('20');
  await expect(decision).toContainText('Escalate 6 rows (20%)');
  const routes = await readSavedFile(app, 'routes.jsonl', () => clickMenuItem(page, 'Export', 'JSON Lines'));
  expect(routes.match(/"togmal_route":"stronger"/g)).toHaveLength(6);
  const report = await readSavedFile(app, 'triage.html', () => clickMenuItem(page, 'Export', 'HTML report'));
  expect(report).toContain('&lt;img src=x onerror=alert(1)&gt;');
  expect(report).not.toContain('<img src=x');
});
