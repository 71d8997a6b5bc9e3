import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Page } from '@playwright/test';

export interface SceneContext {
  app: ElectronApplication;
  page: Page;
  /** Directory for files that a scene writes. */
  directory: string;
}

/** UI steps by screenshot name. Each scene starts from the state that the previous one left. */
export type Scenes = Record<string, (context: SceneContext) => Promise<void>>;

const clickButton = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click();
const selectView = (page: Page, name: string) => page.getByRole('radio', { name, exact: true }).check();
const openScreen = (page: Page, screen: string) =>
  page.getByRole('navigation').getByRole('button', { name: screen }).click();
const waitForText = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

async function assessPrompt(page: Page, prompt: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Prompt' }).fill(prompt);
  await page.getByRole('region', { name: 'History' }).getByText(prompt).waitFor();
}

async function stubOpenDialog(
  { app, directory }: SceneContext,
  name: string,
  lines: string[],
): Promise<void> {
  const path = join(directory, name);
  writeFileSync(path, lines.join('\n'));
  await app.evaluate(
    ({ dialog }, filePaths) => {
      dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths });
    },
    [path],
  );
}

async function openMap(page: Page): Promise<void> {
  await openScreen(page, 'Bank');
  await page.getByRole('application', { name: /^Map of the questions/ }).waitFor();
}

const buildSyntheticPrompt = (n: number) =>
  [
    `Find the sum of all divisors of ${1000 + 7 * n} that are squares.`,
    `Who ruled the kingdom of France in the year ${1200 + n}?`,
    `Write a Python function that rotates a list by ${n} places.`,
  ][n % 3];
const generateLines = (count: number, buildLine: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => buildLine(n));

export const SUMMARY_SCENES: Scenes = {
  'first-start': ({ page }) => waitForText(page, 'What is the capital of France?'),
  async assess({ page }) {
    await assessPrompt(page, 'What is the capital of France?');
    await assessPrompt(page, 'Draft a polite email asking my landlord to fix the heating.');
    await assessPrompt(page, 'Write a 120-word product description for a kettle without using the letter e.');
  },
  'workbench-offer': ({ page }) => openScreen(page, 'Workbench'),
  'evaluate-empty': ({ page }) => openScreen(page, 'Evaluate'),
  settings: ({ page }) => openScreen(page, 'Settings'),
  bank: ({ page }) => openMap(page),
  async 'import-error'(context) {
    await stubOpenDialog(context, 'notes.csv', ['a,b', '1,2']);
    await clickButton(context.page, 'Import results…');
    await waitForText(context.page, /prompt column|column of prompts/i);
  },
  async 'import-preview'(context) {
    await context.page.keyboard.press('Escape');
    const rows = generateLines(
      120,
      (n) => `${buildSyntheticPrompt(n)},${n % 3 === 0 ? n % 5 === 0 : n % 7 !== 0}`,
    );
    await stubOpenDialog(context, 'results.csv', ['prompt,our-model', ...rows]);
    await clickButton(context.page, 'Import results…');
    await waitForText(context.page, 'Import 120 questions');
  },
  async 'import-report'({ page }) {
    await clickButton(page, 'Import 120 questions');
    await waitForText(page, 'See where it is weakest');
  },
  model: ({ page }) => clickButton(page, 'See where it is weakest'),
  async 'score-file-choices'(context) {
    await stubOpenDialog(context, 'new.csv', [
      'prompt',
      ...generateLines(2000, (n) => buildSyntheticPrompt(n + 200)),
    ]);
    await clickButton(context.page, 'Score a file for it…');
    await waitForText(context.page, 'Score 2,000 prompts');
  },
  async 'score-file'({ page }) {
    await clickButton(page, 'Score 2,000 prompts');
    await page.getByRole('grid', { name: 'Scored prompts' }).waitFor();
  },
};

export const FULL_BANK_SCENES: Scenes = {
  'assess-full': ({ page }) => assessPrompt(page, 'Find the eigenvalues of a 3 by 3 rotation matrix.'),
  async workbench({ page }) {
    await openScreen(page, 'Workbench');
    await waitForText(page, '54,811 questions');
    await page.getByLabel('Low-similarity penalty, typed').fill('0.8');
    await page.keyboard.press('Enter');
  },
  async search({ page }) {
    await selectView(page, 'Search');
    await clickButton(page, 'Run the search');
    await waitForText(page, 'Tuning beats the defaults');
  },
  async 'evaluate-running'({ page }) {
    await openScreen(page, 'Evaluate');
    await clickButton(page, 'Cross-validate');
  },
  evaluate: ({ page }) => waitForText(page, 'Tested: 54,811 questions'),
  async outside({ page }) {
    await selectView(page, 'Outside prompts');
    await clickButton(page, 'Download and test');
    await page.getByRole('img', { name: 'Risk levels of outside prompts' }).waitFor();
  },
  'bank-full': ({ page }) => openMap(page),
  models: ({ page }) => selectView(page, 'Models'),
  sources: ({ page }) => selectView(page, 'Sources'),
  'answer-keys': ({ page }) => selectView(page, 'Answer keys'),
};
