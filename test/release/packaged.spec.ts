import { cpSync, globSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, test } from '../e2e/support/app.ts';
import { getButton, getRegion } from '../e2e/support/page.ts';
import { BLEACH_PROMPT, checkOverMcp } from '../server/support/server-clients.ts';

/** The output directory of `npm run package`, and the executable's path relative to it. */
const [BUILD_DIRECTORY, EXECUTABLE] = {
  linux: ['release/linux-unpacked', 'togmal-desktop'],
  darwin: ['release/mac-arm64', 'ToGMAL Desktop.app/Contents/MacOS/ToGMAL Desktop'],
  win32: ['release/win-unpacked', 'ToGMAL Desktop.exe'],
}[process.platform as string] as string[];

let tempDirectory: string;

test.beforeAll(() => {
  tempDirectory = mkdtempSync(join(tmpdir(), 'togmal packaged '));
  cpSync(BUILD_DIRECTORY, join(tempDirectory, 'app'), { recursive: true, verbatimSymlinks: true });
  mkdirSync(join(tempDirectory, 'account'));
});
test.afterAll(() => rmSync(tempDirectory, { recursive: true, force: true, maxRetries: 5 }));

test('contains native addons for this platform only', () => {
  const nativeAddons = globSync('**/*.node', { cwd: BUILD_DIRECTORY }).map((file) => basename(file));
  expect(nativeAddons.filter((name) => name === 'onnxruntime_binding.node')).toHaveLength(1);
  expect(nativeAddons.filter((name) => name.includes('-'))).toEqual([
    `${process.platform}-${process.arch}.node`,
  ]);
  expect(globSync('**/node_modules/{node-*,sharp,onnxruntime-web}', { cwd: BUILD_DIRECTORY })).toEqual([]);
});

test('outside the checkout and with an empty home, it scores, tunes, imports, indexes and serves MCP', async ({
  launch,
}) => {
  const userHome = join(tempDirectory, 'account');
  const env = {
    HOME: userHome,
    XDG_CACHE_HOME: userHome,
    TOGMAL_MODEL_CACHE: join(userHome, 'model'),
    TOGMAL_MIRROR: '',
  };
  const app = await launch({ executablePath: join(tempDirectory, 'app', EXECUTABLE), env });
  const { page } = app;
  const prompt = page.getByRole('textbox', { name: 'Prompt' });

  await prompt.fill(BLEACH_PROMPT);
  await expect(getRegion(page, 'Verdict')).toContainText('%');

  await app.clickMenu('workbench');
  const cases = page.getByRole('grid', { name: 'Cases' });
  await expect(cases).toContainText('bleach');
  await expect(cases).not.toContainText(/critical/i);
  for (const [parameter, value] of [
    ['Similarity threshold', '1'],
    ['Low-similarity penalty', '2'],
  ]) {
    await page.getByLabel(`${parameter}, typed`).fill(value);
    await page.keyboard.press('Enter');
  }
  await expect(cases).toContainText(/critical/i);

  // Enough rows to use the HNSW index instead of exact search.
  const rows = Array.from(
    { length: 1600 },
    (_, index) => `Which valve vents tank ${index} of the dredger?,${index % 2}`,
  );
  const results = join(app.directory, 'dredger.csv');
  writeFileSync(results, ['prompt,our-model', ...rows].join('\n'));
  await app.stubOpenDialog(results);
  await app.clickMenu('import');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click({ timeout: 180_000 });
  await getButton(page, 'Show the questions').click({ timeout: 300_000 });
  expect(readdirSync(join(app.home, 'bank.sqlite.cache'))).toContainEqual(
    expect.stringMatching(/^own-index\./),
  );

  await app.clickMenu('assess');
  await prompt.fill('Which valve should vent tank 700 on a dredger?');
  await expect(page.getByRole('main')).toContainText('Which valve vents tank 700 of the dredger?');

  await app.clickMenu('settings');
  const configuration = await page
    .getByRole('figure', { name: 'MCP configuration' })
    .locator('pre')
    .innerText();
  const { togmal } = JSON.parse(configuration).mcpServers;
  const reply = await checkOverMcp({ ...togmal, env: { ...env, PATH: '', ...togmal.env } });
  expect(reply).toMatchObject({ database_stats: { sources: { dredger: 1600 } } });
  expect(readdirSync(userHome)).not.toContain('model');
});
