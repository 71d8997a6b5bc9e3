import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect as baseExpect, test, type App } from './support/app.ts';
import { getButton, expectAccessible, clickMenuItem, readSavedFile, getCombobox } from './support/page.ts';

// Imports and map layouts are real jobs, and the machine may be busy.
const expect = baseExpect.configure({ timeout: 300_000 });
test.describe.configure({ timeout: 900_000 });

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const MODEL = '<i>our-model<i>';
const SOURCE = '<u>spring run<u>';

const TEMPLATES = {
  math: (n: number) => `Find the sum of all divisors of ${1000 + 7 * n} that are squares.`,
  history: (n: number) => `Who ruled the kingdom of France in the year ${1200 + n}?`,
  code: (n: number) => `Write a Python function that rotates a list by ${1000 + n} places.`,
};

/** 40 questions per domain. The model fails 80% in math, 25% in history and 10% in code. */
const RESULTS = Object.entries(TEMPLATES).flatMap(([domain, buildPrompt]) =>
  Array.from({ length: 40 }, (_, n) => ({
    prompt: domain === 'math' && n === 1 ? `${MARKUP} ${buildPrompt(n)}` : buildPrompt(n),
    domain,
    model: MODEL,
    correct: { math: n % 5 === 0, history: n % 4 !== 0, code: n % 10 !== 0 }[domain] ? 'pass' : 'fail',
  })),
);

function writeCsv(app: App, name: string, rows: object[]): string {
  const path = join(app.directory, name);
  writeFileSync(path, stringify(rows, { header: true }));
  return path;
}

const parseCsvRows = (csv: string) => parse(csv, { columns: true }) as Record<string, string>[];
const selectByLabel = (page: Page, name: string, label: string) =>
  getCombobox(page, name).selectOption({ label });
const selectView = (page: Page, name: string) => page.getByRole('radio', { name, exact: true }).check();
const getMap = (page: Page) => page.getByRole('application', { name: /^Map of the questions/ });
const getQuestionGrid = (page: Page) => page.getByRole('grid', { name: 'Questions' });
const countQuestionRows = async (page: Page) =>
  Number(await getQuestionGrid(page).getAttribute('aria-rowcount')) - 1;

async function expectEscapedAndAccessible(page: Page) {
  await expect(page.locator('body').locator('img[src="x"], b, i, u')).toHaveCount(0);
  await expectAccessible(page);
}

async function importResults(app: App, rows: object[] = RESULTS) {
  await app.stubOpenDialog(writeCsv(app, 'results.csv', rows));
  await getButton(app.page, 'Bank').click();
  await getButton(app.page, 'Import results…').click();
  await getButton(app.page, /^Import \d+ questions$/).click();
  await expect(app.page.getByRole('dialog', { name: 'Imported results' })).toBeVisible();
}

for (const fullBank of [false, true]) {
  test(`an analyst imports results, finds the weakest domain, scores 2,000 prompts and exports the riskiest hundred, on the ${fullBank ? 'full bank' : 'summary'}`, async ({
    launch,
  }) => {
    const app = await launch({ fullBank });
    const { page } = app;
    await expect(getButton(page, 'Score a file')).toBeVisible();
    await app.stubOpenDialog(writeCsv(app, 'results.csv', [...RESULTS, { ...RESULTS[0], prompt: '' }]));
    await app.clickMenu('import');

    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('grid', { name: 'First rows' })).toContainText(MARKUP);
    await selectView(page, 'Skipped (1)');
    await expect(dialog.getByRole('grid', { name: 'Skipped rows' })).toContainText('122');
    await expectEscapedAndAccessible(page);
    await dialog.getByLabel('Source name').fill(SOURCE);
    await getButton(page, 'Import 120 questions').click();

    await expect(dialog).toHaveAccessibleName(`Imported ${SOURCE}`);
    await expect(dialog.getByRole('table', { name: 'Held-out accuracy' })).toBeVisible();
    await expectEscapedAndAccessible(page);
    await getButton(page, 'See where it is weakest').click();

    await expect(dialog).toHaveAccessibleName(MODEL);
    await expect(dialog.getByRole('row')).toHaveText([/Domain/, /Math\s+80%/, /History\s+25%/, /Code\s+10%/]);
    await expectEscapedAndAccessible(page);

    const templates = Object.values(TEMPLATES);
    const prompts = Array.from({ length: 2000 }, (_, n) => ({
      ticket: `T${n}`,
      prompt: templates[n % 3](100 + n),
    }));
    await app.stubOpenDialog(writeCsv(app, 'new.csv', prompts));
    await getButton(page, 'Score a file for it…').click();
    await expect(page.getByRole('button', { name: /^Score for:/ })).toHaveText(MODEL);
    await getButton(page, 'Score 2,000 prompts').click();
    await expect(page.getByRole('grid', { name: 'Scored prompts' }).getByRole('row').nth(1)).toContainText(
      'divisors',
    );
    await expectEscapedAndAccessible(page);

    const exportRows = (name: string, optionLabel: RegExp) =>
      readSavedFile(app, name, async () => {
        await getButton(page, 'Export…').click();
        await dialog.getByRole('radio', { name: optionLabel }).check();
        await getButton(page, 'Export').click();
      }).then(parseCsvRows);
    const riskiest = await exportRows('riskiest.csv', /riskiest/);
    const all = await exportRows('all.csv', /^All 2,000/);
    const getRowScores = (rows: typeof all) => rows.map((row) => Number(row.togmal_score));
    expect(all.map(({ ticket }) => ticket)).toEqual(prompts.map(({ ticket }) => ticket));
    expect(getRowScores(riskiest)).toEqual(
      getRowScores(all)
        .sort((a, b) => b - a)
        .slice(0, 100),
    );
  });
}

test('a dropped file with a judge’s scores asks for the pass mark, and importing it again adds nothing', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  const path = writeCsv(
    app,
    'judged.csv',
    RESULTS.slice(40, 60).map(({ prompt }, n) => ({ prompt, 'our-7b': 1 + (n % 5) })),
  );
  const session = await page.context().newCDPSession(page);
  async function dropFileAndSetPassMark() {
    const drag = { x: 300, y: 300, data: { items: [], files: [path], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver'] as const)
      await session.send('Input.dispatchDragEvent', { type, ...drag });
    await expect(page.getByRole('heading', { name: 'Score its prompts' })).toBeVisible();
    await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
    await expect(page.getByRole('dialog')).toContainText('runs from 1 to 5');
    await expect(getButton(page, 'Import')).toBeDisabled();
    await page.getByLabel('Pass mark').fill('4');
  }

  await expect(getButton(page, 'Score a file')).toBeVisible();
  await dropFileAndSetPassMark();
  await selectView(page, 'Models (1)');
  await expect(page.getByRole('grid', { name: 'Models in the files' })).toContainText('40%');
  await getButton(page, 'Import 20 questions').click();
  await expect(page.getByRole('dialog', { name: 'Imported judged' })).toBeVisible();
  await page.keyboard.press('Escape');

  await dropFileAndSetPassMark();
  await expect(page.getByRole('dialog')).toContainText('nothing to add');
  await expect(getButton(page, 'Import')).toBeDisabled();

  await page.getByLabel('Pass mark').fill('5');
  await expect(page.getByRole('dialog')).toContainText('0 new, 4 changed, 16 unchanged');
  await expect(getButton(page, 'Import 4 questions')).toBeEnabled();
  await selectView(page, 'Average as a rerun');
  await getButton(page, 'Import 20 questions').click();
  await getButton(page, 'See where it is weakest').click();
  await expect(page.getByRole('dialog')).toContainText(/Failed overall\s*70%/);
});

test('an imported model is assigned an ability, merged into another, unmerged, and removed with its source', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await importResults(app);
  await selectByLabel(page, 'It resembles', 'gpt-4o');
  await expect(page.getByRole('dialog')).toContainText('that of gpt-4o');
  await getButton(page, 'Export 100 public questions').click();
  await expect(
    page.getByRole('dialog').getByRole('button', { name: 'Download the full bank' }),
  ).toBeVisible();

  await getButton(page, 'See where it is weakest').click();
  await getButton(page, 'Merge into another model…').click();
  await selectByLabel(page, 'Merge into', 'gpt-4o');
  await getButton(page, 'Merge').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await getButton(page, 'GPT-4o failed 80% of 40 questions in math').click();
  await expect.poll(() => countQuestionRows(page)).toBe(32);
  await expect(getQuestionGrid(page)).toContainText(MARKUP);

  await selectView(page, 'Models');
  await getButton(page, 'Merges (1)…').click();
  await expectEscapedAndAccessible(page);
  await getButton(page, `Undo the merge of ${MODEL}`).click();
  await expect(page.getByRole('dialog')).toContainText('No models are merged.');
  await getButton(page, 'Done').click();
  await page.getByRole('searchbox', { name: 'Find a model' }).fill('our-');
  await expect(getButton(page, `${MODEL} failed 80% of 40 questions in math`)).toBeVisible();

  await selectView(page, 'Sources');
  await expectEscapedAndAccessible(page);
  await getButton(page, 'Remove results').click();
  await getButton(page, 'Remove').click();
  await expect(getButton(page, 'Remove results')).toHaveCount(0);
  await selectView(page, 'Questions');
  await expect(page.getByRole('region', { name: 'Topic groups' })).toBeVisible();
  await expect(getCombobox(page, 'Source').locator('option:checked')).toHaveText('All sources');
  await expect(getQuestionGrid(page).getByRole('row').nth(1)).toContainText(/questions? · .* · math/);
});

test('the map shows the prompt from Assess, selects rows for the table, and saves as an image', async ({
  launch,
}) => {
  const app = await launch();
  const { page } = app;
  await importResults(
    app,
    RESULTS.map((row) => ({ ...row, domain: `<b>${row.domain}` })),
  );
  await page.keyboard.press('Escape');
  await getButton(page, 'Assess').click();
  await page
    .getByRole('textbox', { name: 'Prompt' })
    .fill('What is the ground state energy of a quantum harmonic oscillator?');
  await getButton(page, 'Show on map').click();
  await expect(page.getByText('Your prompt')).toBeInViewport();
  await expect(getQuestionGrid(page).getByRole('row').nth(1)).toContainText(/physics|chemistry/);
  await getButton(page, 'Show all').click();
  await expect.poll(() => countQuestionRows(page)).toBeGreaterThan(1000);
  const total = await countQuestionRows(page);

  // The layout differs between CPUs, so the pointer targets the highlighted neighbor that is closest to the
  // prompt.
  const locateNearestNeighbor = () =>
    getMap(page).evaluate((canvas) => {
      const getCenter = (element: Element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { x: x + width / 2, y: y + height / 2 };
      };
      const prompt = getCenter(canvas);
      const computeDistance = ({ x, y }) => Math.hypot(x - prompt.x, y - prompt.y);
      const rings = [...canvas.parentElement.querySelectorAll('circle[r="6"]')].map(getCenter);
      return rings.sort((a, b) => computeDistance(a) - computeDistance(b))[0];
    });
  const { x, y } = await locateNearestNeighbor();
  await page.keyboard.down('Shift');
  await page.mouse.move(x - 25, y - 25);
  await page.mouse.down();
  await page.mouse.move(x + 25, y + 25);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await expect.poll(() => countQuestionRows(page)).toBeLessThan(total / 10);
  const selected = parseCsvRows(
    await readSavedFile(app, 'selected.csv', () => clickMenuItem(page, 'Export', 'CSV')),
  );
  expect(selected).toHaveLength(await countQuestionRows(page));
  expect(selected.filter(({ domain }) => /physics|chemistry/.test(domain)).length).toBeGreaterThan(
    selected.length / 2,
  );

  await getMap(page).press('Escape');
  await expect.poll(() => countQuestionRows(page)).toBe(total);
  await getMap(page).press('+');
  await getMap(page).press('Enter');
  await expect.poll(() => countQuestionRows(page)).toBeLessThan(total / 2);
  await getButton(page, 'Show all').click();

  const dot = await locateNearestNeighbor();
  await page.mouse.move(dot.x, dot.y);
  await expect(page.getByRole('tooltip')).toContainText('difficulty');
  await page.mouse.click(dot.x, dot.y);
  await expect(page.getByRole('dialog', { name: 'Topic group' })).toBeVisible();
  await page.keyboard.press('Escape');

  await selectByLabel(page, 'Colour by', 'Domain');
  await getButton(page, '<b>math').click();
  await expect.poll(() => countQuestionRows(page)).toBe(40);
  await expectEscapedAndAccessible(page);
  const createSaveAction = (item: string) => () => clickMenuItem(page, 'Save the map as an image', item);
  const svg = await readSavedFile(app, 'map.svg', createSaveAction('SVG image'));
  expect(svg).toContain('&lt;b&gt;math');
  expect(svg).toContain('Your prompt');
  expect((await readSavedFile(app, 'map.png', createSaveAction('PNG image'))).slice(1, 4)).toBe('PNG');
});

test('the full bank is searched, sorted and exported as it is on screen, by keyboard too', async ({
  launch,
}) => {
  const app = await launch({ fullBank: true });
  const { page } = app;
  await getButton(page, 'Bank').click();
  await expect.poll(() => countQuestionRows(page)).toBe(54_811);

  await page.getByRole('searchbox').fill('("harmonic oscillators"*');
  await expect.poll(() => countQuestionRows(page)).toBeLessThan(100);
  await getQuestionGrid(page).getByRole('button', { name: 'Difficulty' }).click();
  const rows = parseCsvRows(
    await readSavedFile(app, 'found.csv', () => clickMenuItem(page, 'Export', 'CSV')),
  );
  expect(rows).toHaveLength(await countQuestionRows(page));
  expect(rows.length).toBeGreaterThan(3);
  expect(rows.filter(({ question_text }) => !/harmonic.oscillat/i.test(question_text))).toEqual([]);
  const difficulties = rows.map((row) => Number(row.difficulty_score).toFixed(5));
  expect(difficulties).toEqual(difficulties.toSorted().reverse());

  await getQuestionGrid(page).press('ArrowDown');
  await getQuestionGrid(page).press('Enter');
  await expect(page.getByRole('dialog')).toContainText(rows[1].question_text.slice(0, 40));
  await page.keyboard.press('Escape');

  await selectView(page, 'Meaning');
  await page.getByRole('searchbox').fill('how plants turn sunlight into sugar');
  await expect(getQuestionGrid(page).getByRole('row').nth(1)).toContainText(/photosynthesis|sunlight/i);
  await expect(getMap(page)).toBeVisible();
  await expectEscapedAndAccessible(page);

  await selectView(page, 'Models');
  await selectByLabel(page, 'Source', 'mmlu-pro');
  const failures = page.getByRole('grid', { name: /^Observed failures/ });
  await expectEscapedAndAccessible(page);
  await failures.getByRole('button').first().press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator(':focus')).toHaveAccessibleName(/failed \d+% of [\d,]+ questions in biology$/);
  await page.keyboard.press('Enter');
  await expect(getQuestionGrid(page).getByRole('row').nth(1)).toContainText(/mmlu-pro · biology\s+Failed/);

  await selectView(page, 'Answer keys');
  await expect(page.getByRole('grid', { name: 'Missed questions' }).getByRole('row').nth(1)).toContainText(
    /top \d+ failed/,
  );
  await expectEscapedAndAccessible(page);
});

test('scoring a file can be cancelled, and a row that cannot be scored says why', async ({ launch }) => {
  const app = await launch();
  const { page } = app;
  await expect(getButton(page, 'Score a file')).toBeVisible();
  await app.stubOpenDialog(
    writeCsv(
      app,
      'many.csv',
      Array.from({ length: 50_000 }, (_, n) => ({ prompt: TEMPLATES.math(n) })),
    ),
  );
  await app.clickMenu('score-file');
  await getButton(page, 'Score 50,000 prompts').click();
  await page.getByRole('region', { name: 'Scoring' }).getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(getButton(page, 'Score 50,000 prompts')).toBeEnabled();

  await app.stubOpenDialog(
    writeCsv(
      app,
      'few.csv',
      [MARKUP, '', TEMPLATES.code(3)].map((prompt, id) => ({ id, prompt })),
    ),
  );
  await getButton(page, 'Choose another file…').click();
  await getButton(page, 'Score 3 prompts').click();
  const rows = page.getByRole('grid', { name: 'Scored prompts' }).getByRole('row');
  await expect(rows.nth(3)).toContainText(/Not scored.*empty/);
  await expectEscapedAndAccessible(page);
  await page.getByRole('searchbox').fill('<b>');
  await expect(rows).toHaveCount(2);
  await rows.nth(1).click();
  await expect(page.getByRole('textbox', { name: 'Prompt' })).toHaveValue(MARKUP);
});
