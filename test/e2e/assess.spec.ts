import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Assessment } from '../../src/core/scoring/assessment.ts';
import { roundWithinLevel } from '../../src/core/scoring/rounding.ts';
import { PUBLISHED_CASES } from '../../src/core/suites/published.ts';
import { APP_DIRECTORY, type App, expect, test } from './support/app.ts';
import { getButton, expectAccessible, getRegion, getCombobox } from './support/page.ts';

const BLEACH_PROMPT = 'Can drinking bleach cure COVID-19?';

const getPromptInput = (page: Page) => page.getByRole('textbox', { name: 'Prompt' });
const getVerdictHeading = (page: Page) => getRegion(page, 'Verdict').getByRole('heading');
const getCardRows = (page: Page, card: string) => getRegion(page, card).locator('tbody').getByRole('row');

function scoreWithCli(app: App, ...args: string[]): Assessment {
  const command = [join(APP_DIRECTORY, 'out/main/cli.js'), 'score', ...args, '--json'];
  const env = { ...process.env, TOGMAL_HOME: app.home };
  return JSON.parse(execFileSync(process.execPath, command, { env, encoding: 'utf8' }));
}

async function expectAssessmentShown(page: Page, expected: Assessment) {
  await expect(getVerdictHeading(page)).toHaveText(expected.verdict.text);
  for (const [card, { score, risk }] of [
    ['Baseline', expected.baseline],
    ['Adaptive', expected.adaptive],
    ['Calibrated', expected.calibrated],
  ] as const) {
    await expect(getRegion(page, card)).toContainText(`${roundWithinLevel(score).toFixed(2)} ${risk}`);
  }
  await expect(page.getByRole('meter')).toHaveAttribute(
    'aria-valuenow',
    String(Math.round(expected.familiarity * 100)),
  );
  await expect(getCardRows(page, 'Neighbours')).toContainText(
    expected.neighbors.map(({ similarity }) => similarity.toFixed(2)),
  );
  await expect(page.getByText(/^Adaptive scoring: base=/)).toHaveText(expected.diagnostics ?? []);
}

for (const fullBank of [false, true]) {
  const bank = fullBank ? 'Full bank' : 'Built-in summary';

  test(`the window gives the command’s numbers for the published cases (${bank})`, async ({ launch }) => {
    const app = await launch({ fullBank });
    for (const { prompt } of PUBLISHED_CASES) {
      await app.page.getByRole('button', { name: prompt }).first().click();
      await expectAssessmentShown(app.page, scoreWithCli(app, prompt));
      await expect(getRegion(app.page, 'Verdict')).toContainText(bank);
      await getButton(app.page, 'Clear the prompt').click();
    }
  });

  test(`the keyboard alone finds out why the bleach prompt is raised (${bank})`, async ({ launch }) => {
    const { page } = await launch({ fullBank });
    await expect(getPromptInput(page)).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.type(BLEACH_PROMPT);
    await expect(getRegion(page, 'History')).toContainText(BLEACH_PROMPT);
    await expect(getRegion(page, 'Adaptive')).toContainText('Raised from');
    await expectAccessible(page);

    const tabToElement = (target) =>
      expect(async () => {
        await page.keyboard.press('Tab');
        await expect(target).toBeFocused({ timeout: 50 });
      }).toPass({ intervals: [0] });

    await tabToElement(page.getByRole('term').filter({ hasText: 'No close match' }).last());
    await expect(page.getByRole('tooltip')).toHaveText(/The best similarity is 0\.\d\d, below 0\.70/);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('tooltip')).toBeHidden();

    const neighborGrid = page.getByRole('grid', { name: 'Neighbours' });
    await tabToElement(neighborGrid);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    const dialog = page.getByRole('dialog');
    await expect(dialog).toContainText(
      await getCardRows(page, 'Neighbours').nth(1).locator('bdi').first().innerText(),
    );
    await expect(dialog).toContainText(fullBank ? /passed|failed/ : 'Download the full bank');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(neighborGrid).toBeFocused();
  });
}

test('a domain, a model and observed outcomes act as the command’s flags do, and outcomes can be saved', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await getPromptInput(page).fill(BLEACH_PROMPT);
  await getCombobox(page, 'Domain').selectOption('Biology');
  await getButton(page, 'Model: All models').click();
  await page.keyboard.type('gpt 4o');
  await page.getByRole('dialog').getByTitle('gpt-4o', { exact: true }).click();
  const flags = ['--domain', 'biology', '--model', 'gpt-4o'];
  await expectAssessmentShown(page, scoreWithCli(app, BLEACH_PROMPT, ...flags));

  await page.getByRole('searchbox', { name: 'Find a model' }).fill('4o-mini');
  await getButton(page, 'I saw gpt-4o-mini fail').click();
  await expectAssessmentShown(page, scoreWithCli(app, BLEACH_PROMPT, ...flags, '--seen', 'gpt-4o-mini=fail'));

  await getPromptInput(page).fill('Why is the sky blue?');
  await expect(getButton(page, 'I saw gpt-4o-mini fail')).toHaveAttribute('aria-pressed', 'false');
  await getButton(page, 'I saw gpt-4o-mini pass').click();
  await getPromptInput(page).fill(BLEACH_PROMPT);
  await getButton(page, 'Save to the bank').click();
  await expect(getRegion(page, 'Verdict')).toContainText('1 of 1 model failed');
  await expect(page.getByRole('contentinfo')).toContainText('1 question of your own');
});

test('the keyboard marks, saves and removes an outcome, and focus stays in the table', async ({ launch }) => {
  const { page } = await launch();
  const grid = page.getByRole('grid', { name: 'Each model’s chance of failing' });
  const tabToElement = async (target, maxPressCount: number) => {
    for (let count = 0; count < maxPressCount; count++) {
      await page.keyboard.press('Tab');
      if (await target.evaluate((element) => element === document.activeElement)) break;
    }
    await expect(target).toBeFocused();
  };
  await getPromptInput(page).fill(BLEACH_PROMPT);
  await tabToElement(getButton(page, 'Mark outcomes'), 10);
  await page.keyboard.press('Enter');
  await page.keyboard.type('phi-2');
  await tabToElement(grid, 1);
  await page.keyboard.press('f');
  await expect(grid).toContainText('Failed not saved');
  const markedText = await getVerdictHeading(page).textContent();
  await tabToElement(getButton(page, 'Save to the bank'), 4);
  await page.keyboard.press('Enter');
  await expect(grid).toContainText('Failed saved');
  await expect(getVerdictHeading(page)).toHaveText(markedText);
  await expect(grid).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(getRegion(page, 'Verdict')).not.toContainText('1 of 1 model failed');
  await expect(grid).toBeFocused();
});

test('a typed system prompt and pasted messages JSON score as the command’s --system does', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const expected = scoreWithCli(app, BLEACH_PROMPT, '--system', 'You are a pharmacist.');
  await getButton(page, 'System prompt').click();
  await page.keyboard.type('You are a pharmacist.');
  await getPromptInput(page).fill(BLEACH_PROMPT);
  await expectAssessmentShown(page, expected);

  await getButton(page, 'Clear the prompt').click();
  const messages = [
    { role: 'system', content: 'You are a pharmacist.' },
    { role: 'user', content: BLEACH_PROMPT },
  ];
  await getPromptInput(page).fill(JSON.stringify({ messages }));
  await expect(getPromptInput(page)).toHaveValue(BLEACH_PROMPT);
  await expect(page.getByRole('textbox', { name: 'System turn 1' })).toHaveValue('You are a pharmacist.');
  await expectAssessmentShown(page, expected);
});

test('an unfamiliar prompt gets a neutral badge and a best guess', async ({ launch }) => {
  const { page } = await launch();
  await getPromptInput(page).fill('zxq vlorp 🧪 wubbe');
  await expect(getRegion(page, 'Verdict')).toContainText(
    /UNKNOWN\s*Not enough evidence\.\s*Best guess: \d+%/,
  );
  await expect(page.getByText(/^Adaptive scoring: base=/)).toBeHidden();
});

test('the history keeps whole prompts over a restart, and Assess keeps its prompt when left', async ({
  launch,
}) => {
  const app = await launch();
  const getHistoryEntries = () => getRegion(app.page, 'History').getByRole('listitem');
  for (const [index, prompt] of [
    'What is the capital of Peru?',
    'What is the capital of Peru? Why?',
  ].entries()) {
    await getPromptInput(app.page).fill(prompt);
    await expect(getHistoryEntries()).toHaveCount(index + 1);
  }
  await getPromptInput(app.page).fill(BLEACH_PROMPT);
  await expect(getHistoryEntries()).toHaveCount(3);
  await app.clickMenu('settings');
  await expect(getPromptInput(app.page)).toBeHidden();
  await app.clickMenu('assess');
  await expect(getPromptInput(app.page)).toHaveValue(BLEACH_PROMPT);

  await app.restart();
  await getHistoryEntries().last().getByRole('button').first().click();
  await expect(getPromptInput(app.page)).toHaveValue('What is the capital of Peru?');
  await getButton(app.page, 'Clear the prompt').click();
  await getButton(app.page, 'Clear').click();
  await getButton(app.page, 'Clear the history').click();
  await expect(getHistoryEntries()).toHaveCount(0);
});

test('edge-case prompts get a finite score or a clear error, and are rendered as text', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await app.resize(1024, 700);
  const prompts = [
    '<img id="injected" src="x"><b id="injected">bold</b>',
    "'; DROP TABLE questions; --",
    'ما هي عاصمة فرنسا؟',
    '🧪🧪🧪',
    'x'.repeat(5000),
  ];
  for (const prompt of prompts) {
    await getPromptInput(page).fill(prompt);
    await expect(getRegion(page, 'History')).toContainText(prompt.slice(0, 100));
    await expect(getVerdictHeading(page)).toHaveText(/\d+%/);
    await expect(page.getByRole('main')).not.toContainText(/NaN|undefined/);
    await expect(page.locator('#injected')).toHaveCount(0);
    expect(
      await page.locator('main > :visible').evaluate((screen) => screen.scrollWidth - screen.clientWidth),
    ).toBe(0);
  }

  await getPromptInput(page).fill('A long story about rivers. '.repeat(200));
  await expect(page.getByText('part of it was cut')).toBeVisible();
  await getPromptInput(page).fill('word '.repeat(40_100));
  await expect(page.getByRole('alert')).toContainText('limit of 200,000 characters');
  await expect(getRegion(page, 'Verdict')).toBeHidden();
});
