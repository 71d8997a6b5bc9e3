// Consent and faults, against a loopback stub. test/models/window.spec.ts uses real model servers.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  answerSum,
  formatEvent,
  formatSumsCsv,
  getAddend,
  listenAsStub,
  sendStatus,
} from '../support/stub-server.ts';
import { expect, test } from './support/app.ts';
import { clickMenuItem, expectAccessible, getButton, getRegion } from './support/page.ts';

let stub: Awaited<ReturnType<typeof listenAsStub>>;
test.afterEach(() => stub.stop());

async function launchWithStub(launch, ...parameters: Parameters<typeof listenAsStub>) {
  stub = await listenAsStub(...parameters);
  const app = await launch({ env: { TOGMAL_DISCOVERY_PORTS: String(stub.port) } });
  await app.resize(1024, 700);
  return app;
}

async function addStubInTryIt(page) {
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill('What is 7 + 1000?');
  await getButton(page, /^(Try|Measure) it$/).click();
  await expect(getRegion(page, 'Try it')).toContainText('No server yet?');
  expect(stub.paths).toEqual([]);
  await getButton(page, 'Find servers on this computer').click();
  await getButton(page, /^Add (Ollama|Port \d+)$/).click();
}

test('a cloud model needs consent, and is marked where it is used', async ({ launch }) => {
  const { page } = await launchWithStub(launch, answerSum, {
    ollamaModels: [{ name: 'large:cloud', remote_host: 'https://cloud.invalid' }],
  });
  await addStubInTryIt(page);
  const card = getRegion(page, 'Try it');
  await expect(card.getByRole('checkbox', { name: 'large:cloud' })).toBeDisabled();

  await getButton(page, 'Settings').click();
  await expect(getRegion(page, 'Model servers')).toContainText('cloud, needs consent');
  await getButton(page, 'Edit Ollama').click();
  await page.getByLabel('Allow prompts to leave this computer').check();
  await expectAccessible(page);
  await getButton(page, 'Save').click();
  await expect(getRegion(page, 'Model servers')).toContainText('Cloud models allowed');

  await getButton(page, 'Assess').click();
  await card.getByRole('checkbox', { name: 'large:cloud' }).check();
  await expect(card).toContainText('Prompts will leave this computer, through Ollama.');
  expect(stub.chats).toEqual([]);
  await getButton(page, 'Run on 1 model').click();
  await expect(card.getByRole('article')).toContainText(/Remote.*The answer is 1007/s);
  await expectAccessible(page);
});

test('a response streams as plain text, and a cut-off one is ungraded', async ({ launch }) => {
  const markup = '<img src="x"> **bold**';
  let openResponse;
  const { page } = await launchWithStub(launch, (_, response) => {
    openResponse = response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(formatEvent({ content: markup }));
  });
  await addStubInTryIt(page);
  await page.getByRole('checkbox', { name: 'stub' }).check();
  await page.getByLabel('Expected answer').fill('1007');
  await getButton(page, 'Run on 1 model').click();
  const response = page.getByRole('article');
  await expect(response).toContainText(markup);
  await expect(getButton(page, 'Stop')).toBeVisible();
  openResponse.destroy();
  await expect(response).toContainText('Ungraded');
  await expect(response.locator('img')).toHaveCount(0);
  await expect(getRegion(page, 'Verdict')).not.toContainText('1 of 1');
});

test('a run that a fault stopped resumes after a restart, and its grid pages', async ({ launch }) => {
  let isRefusing = true;
  const app = await launchWithStub(launch, (chat, response) =>
    isRefusing && getAddend(chat.prompt) === 5 ? sendStatus(response, 401) : answerSum(chat),
  );
  await addStubInTryIt(app.page);
  const path = join(app.directory, 'sums.csv');
  writeFileSync(path, formatSumsCsv(250));
  await app.stubOpenDialog(path);
  await app.clickMenu('measure');
  for (const name of ['New run…', 'Choose a file…']) await getButton(app.page, name).click();
  await app.page.getByRole('checkbox', { name: 'stub' }).check();
  await getButton(app.page, 'Start').click();
  await expect(getRegion(app.page, 'Status').getByRole('alert')).toContainText('can be resumed');
  await expectAccessible(app.page);

  isRefusing = false;
  await app.restart();
  const { page } = app;
  await getButton(page, 'Measure').click();
  await page.getByRole('row', { name: 'Stopped: 5 of 250' }).click();
  await getButton(page, 'Resume').click();
  await expect(getRegion(page, 'Status')).toContainText('250 passed, 0 failed');
  expect(stub.chats).toHaveLength(251);
  await page.getByRole('grid', { name: 'Grades by prompt and model' }).press('End');
  await expect(page.getByRole('row', { name: 'What is 249 + 1000?' })).toContainText('Passed');
});

test("a case's expected answer and tolerance grade its run", async ({ launch }) => {
  const app = await launchWithStub(launch, answerSum);
  const { page } = app;
  await addStubInTryIt(page);
  const path = join(app.directory, 'sums.csv');
  writeFileSync(path, formatSumsCsv(1));
  await app.stubOpenDialog(path);
  await getButton(page, 'Workbench').click();
  await clickMenuItem(page, 'Suite actions', 'Import a suite…');
  await page.getByRole('row', { name: 'What is 0 + 1000?' }).getByText('What is 0 + 1000?').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Expected answer').fill('1010');
  await dialog.getByRole('combobox', { name: 'Grader' }).selectOption({ label: 'Number' });
  await dialog.getByLabel('Tolerance').pressSequentially('2%');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await clickMenuItem(page, 'Suite actions', 'Run on my models…');
  await dialog.getByRole('checkbox', { name: 'stub' }).check();
  await getButton(page, 'Start').click();
  await expect(page.getByRole('row', { name: 'What is 0 + 1000?' })).toContainText(/1010\s*Passed/);
});
