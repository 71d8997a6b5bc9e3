import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished, vi } from 'vitest';
import { PUBLIC_FIT } from '../../src/engine/bank/public-fit.ts';
import { readSummary } from '../../src/engine/bank/summary-file.ts';
import { USER_FIT } from '../../src/engine/bank/user-fit.ts';
import { Embeddings } from '../../src/engine/encoders/embeddings.ts';
import { Context } from '../../src/engine/features/context.ts';
import { getHomeFiles } from '../formats/support/fixtures.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { fetchTinyBank } from '../support/tiny-bank.ts';
import { TINY_FILES, TINY_SOURCES } from '../support/tiny-sources.ts';

const [PLACES, PRIMES] = TINY_SOURCES;
const PERU = 'What is the capital of Peru?';

const createSource = (name: string, read) => ({ name, title: name, credits: [], files: [], read });
const createBrokenSource = (name: string) => createSource(name, async () => JSON.parse('{'));
const RIDDLES = createSource('tiny-riddles', async () =>
  Array.from({ length: 20 }, (_, index) => ({
    key: String(index),
    text: `Which animal has ${index} legs in the morning?`,
    options: [],
    domain: 'reasoning',
    outcomes: new Map([
      ['tiny-weak', index % 2],
      ['new-model', Number(index % 3 > 0)],
    ]),
  })),
);

/** Serves `TINY_FILES`. `getError` may return the status code and headers of an error response. */
async function startMirror(getError) {
  const requestedUrls: string[] = [];
  const server = createServer(({ url }, response) => {
    requestedUrls.push(url);
    response.writeHead(...(getError(url) || [200])).end(TINY_FILES[url.slice(1)]);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { mirror: `http://127.0.0.1:${server.address().port}`, requestedUrls };
}

/** Returns a function that lists the texts that this process has embedded since. */
function trackEmbeddedTexts() {
  const spy = vi.spyOn(Embeddings.prototype, 'embed');
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([text]) => text);
}

function readBank(home: string, read) {
  const db = new Sqlite(join(home, 'bank.sqlite'));
  try {
    return read(db);
  } finally {
    db.close();
  }
}

it('keeps the sources that arrived, names a failed one, and later adds only that one', async () => {
  let isBroken = true;
  const { mirror, requestedUrls } = await startMirror((url) => isBroken && url.includes('primes') && [404]);
  const engine = createTestEngine();
  const before = await engine.call('assess', { prompt: 'Which city is the capital of Peru?' });

  await expect(fetchTinyBank(engine.home, mirror)).rejects.toThrow(
    /1 of 2 sources failed:\ntiny-primes: .*404/,
  );
  expect(await engine.call('bank.info', {})).toMatchObject({ kind: 'summary', questions: 60 });
  const after = await engine.call('assess', { prompt: before.prompt });
  expect(after.neighbors[0].text).toBe(PERU);
  expect([after.calibrated, after.familiarity]).toEqual([before.calibrated, before.familiarity]);
  expect((await engine.call('assess', { prompt: PERU })).verdict.basis).toBe('measured');

  isBroken = false;
  requestedUrls.length = 0;
  const listEmbeddedTexts = trackEmbeddedTexts();
  await fetchTinyBank(engine.home, mirror);
  expect(requestedUrls).toEqual(['/tests/tiny-primes/0/rows.json']);
  expect(listEmbeddedTexts().length).toBeGreaterThan(60);
  expect(listEmbeddedTexts().filter((text) => !text.includes('primes'))).toEqual([]);
  expect(await engine.call('bank.info', {})).toMatchObject({
    kind: 'full',
    questions: 120,
    outcomes: 360,
    models: 3,
  });
  expect(readdirSync(join(engine.home, 'downloads'))).toEqual([]);
});

it('gives the same fit and export in any order of arrival', async () => {
  const mirror = createTempDirectory(TINY_FILES);
  const results = [];
  for (const [first, second] of [TINY_SOURCES, TINY_SOURCES.toReversed()]) {
    const engine = createTestEngine();
    await fetchTinyBank(engine.home, mirror, undefined, [first, createBrokenSource(second.name)]).catch(
      () => undefined,
    );
    await fetchTinyBank(engine.home, mirror);
    const path = join(createTempDirectory(), 'bank.csv');
    await engine.call('bank.export', { file: engine.files.add(path) });
    results.push({
      firstSource: readBank(engine.home, (db) =>
        db.prepare('SELECT source FROM questions WHERE id = 1').pluck().get(),
      ),
      fits: readBank(engine.home, (db) =>
        db.prepare('SELECT name, data FROM fits ORDER BY name').raw().all(),
      ).map(([name, data]) => [name, hash('sha256', data)]),
      rows: readFileSync(path, 'utf8'),
    });
  }
  expect(results.map(({ firstSource }) => firstSource)).toEqual([PLACES.name, PRIMES.name]);
  expect(results[1].fits).toEqual(results[0].fits);
  expect(results[1].rows).toEqual(results[0].rows);
});

it('fits the rest when one source of four cannot be parsed', async () => {
  const engine = createTestEngine();
  const sources = [createBrokenSource('broken'), ...TINY_SOURCES, RIDDLES];
  await expect(
    fetchTinyBank(engine.home, createTempDirectory(TINY_FILES), undefined, sources),
  ).rejects.toMatchObject({
    code: 'download-failed',
    message: expect.stringMatching(/1 of 4 sources failed:\nbroken: .*JSON/),
  });
  expect(await engine.call('bank.info', {})).toMatchObject({ kind: 'full', questions: 140 });
});

it("replaces a source's topic groups with its questions in neighbors, counts and the catalog", async () => {
  const engine = createTestEngine();
  const before = await engine.call('bank.info', {});
  const sources = [{ ...PLACES, name: 'nq' }, createBrokenSource('mmlu')];
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES), undefined, sources).catch(
    () => undefined,
  );
  await engine.call('bank.refit', {});

  const info = await engine.call('bank.info', {});
  expect(info.kind).toBe('summary');
  expect(info.searchable.sources).toEqual({ ...before.searchable.sources, nq: 60 });
  expect(info.update.missingSources).toHaveLength(info.publicSources.length - 1);
  expect(info.update.downloadBytes).toBeLessThan(info.downloadBytes);
  const { ids } = await engine.call('explore.search', { text: 'who sang this song', by: 'meaning' });
  const { groups, sources: summarySources } = readSummary();
  const getGroupSource = (id) => summarySources[groups.source[-1 - id]].name;
  expect(ids).toHaveLength(1000);
  expect([...ids].filter((id) => id < 0).map(getGroupSource)).not.toContain('nq');
  expect((await engine.call('explore.catalogue', {})).ids).toHaveLength(info.summary.groups + 60);
  expect((await runCli(engine.home, ['bank', 'info'])).stdout).toMatch(
    /Part of the full bank.*\nAn update is available: \d+ more sources, \d+ MB/,
  );
});

it('makes no request after a 429 until its Retry-After, also in a later process', async () => {
  let isLimited = true;
  const { mirror, requestedUrls } = await startMirror(() => isLimited && [429, { 'retry-after': '1800' }]);
  const home = createTempDirectory();
  const pause = await fetchTinyBank(home, mirror).catch(
    ({ message }) => /paused until .*?\./.exec(message)[0],
  );
  isLimited = false;
  expect(await runCli(home, ['bank', 'fetch', '--mirror', mirror])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(pause),
  });
  expect(requestedUrls).toHaveLength(1);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1_802_000 });
  onTestFinished(() => void vi.useRealTimers());
  await fetchTinyBank(home, mirror);
  expect(requestedUrls).toHaveLength(3);
});

it('saves an outcome during a download, and holds no lock while it embeds or fits', async () => {
  const engine = createTestEngine();
  const slowSource = {
    ...PRIMES,
    async read(readBytes) {
      await engine.call('own.record', { prompt: PERU, seen: [{ model: 'my-model', passed: false }] });
      return PRIMES.read(readBytes);
    },
  };
  const lockedSteps = new Map<string, boolean>();
  function checkLock({ step }) {
    const lock = new Sqlite(join(engine.home, 'bank.sqlite.lock'), { timeout: 0 });
    try {
      lock.exec('BEGIN IMMEDIATE');
      lockedSteps.set(step, lockedSteps.get(step) ?? false);
    } catch {
      lockedSteps.set(step, true);
    }
    lock.close();
  }
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES), checkLock, [PLACES, slowSource]);
  expect(Object.fromEntries(lockedSteps)).toMatchObject({
    'Embedding tiny-primes (2 of 2)': false,
    'Fitting the predictor': false,
    'Placing your models on the scale': true,
  });
  expect(await engine.call('bank.info', {})).toMatchObject({ kind: 'full', questions: 120, outcomes: 361 });
});

it('updates a format-1 bank, and embeds only new texts and those that the preprocessing changes', async () => {
  const home = createTempDirectory(getHomeFiles('public'));
  const longPrompt = `${'Count the sheep in the field. '.repeat(60)}How many are there?`;
  readBank(home, (db) => db.prepare('UPDATE questions SET prompt = ? WHERE id = 1').run(longPrompt));
  const readVectors = () =>
    new Map(
      readBank(home, (db) =>
        db.prepare('SELECT id, hex(vector) FROM questions JOIN vectors ON question = id').raw().all(),
      ),
    );
  const readPrompts = () =>
    new Map(readBank(home, (db) => db.prepare('SELECT id, prompt FROM questions').raw().all()));
  const [oldVectors, prompts] = [readVectors(), readPrompts()];
  const listEmbeddedTexts = trackEmbeddedTexts();
  const sources = [...TINY_SOURCES, RIDDLES];
  await fetchTinyBank(home, createTempDirectory(), undefined, sources);

  const newVectors = readVectors();
  const changedIds = [...oldVectors.keys()].filter((id) => newVectors.get(id) !== oldVectors.get(id));
  const reembeddedTexts = listEmbeddedTexts().filter((text) => !text.startsWith('Which animal'));
  expect(newVectors.size).toBe(oldVectors.size + 20);
  expect(listEmbeddedTexts()).toHaveLength(20 + reembeddedTexts.length);
  expect(reembeddedTexts.toSorted()).toEqual([...new Set(changedIds.map((id) => prompts.get(id)))].sort());
  // The public question above, and the user's prompt of more than 256 tokens.
  expect(changedIds).toHaveLength(2);
  expect(readBank(home, (db) => PUBLIC_FIT.read(db).models.map(({ name }) => name))).toContain('new-model');

  const revision = readBank(home, PUBLIC_FIT.getRevision);
  await fetchTinyBank(home, createTempDirectory(), undefined, sources);
  expect(listEmbeddedTexts()).toHaveLength(20 + reembeddedTexts.length);
  expect(readBank(home, PUBLIC_FIT.getRevision)).toBe(revision);
});

it.each([
  ['in the engine', () => ['score', 'What is 2 + 2?']],
  [
    'in a job',
    () => [
      'score',
      '--file',
      createTempFile('p.csv', 'prompt\nWhat is 2 + 2?\n'),
      '--out',
      join(createTempDirectory(), 'scores.csv'),
    ],
  ],
])('refits a user fit of another public predictor before scoring %s', async (_, getArguments) => {
  const engine = createTestEngine();
  await engine.call('own.record', { prompt: PERU, seen: [{ model: 'my-model', passed: false }] });
  await engine.close();
  const context = new Context({ home: engine.home }, () => undefined);
  onTestFinished(() => context.close());
  const userFit = USER_FIT.read(context.bank);
  USER_FIT.write(context.bank, { publicRevision: 'summary-0', models: [], correction: null }, 'old');

  expect(await runCli(engine.home, getArguments())).toMatchObject({ code: 0 });
  expect(USER_FIT.read(context.bank)).toEqual(userFit);
  const revision = USER_FIT.getRevision(context.bank);
  await createTestEngine(engine.home).call('bank.info', {});
  expect(USER_FIT.getRevision(context.bank)).toBe(revision);
});

it('keeps user rows across a fetch, and links those that turn out to be public questions', async () => {
  const engine = createTestEngine();
  const results = createTempFile(
    'mine.csv',
    'prompt,my-model\nWhat is the capital of Peru?,0\nWho wrote Emma?,1\n',
  );
  await engine.call('import.run', { files: [engine.files.add(results)] });
  await fetchTinyBank(engine.home, createTempDirectory(TINY_FILES));

  const info = await engine.call('bank.info', {});
  expect(info).toMatchObject({ kind: 'full', questions: 121, outcomes: 362 });
  expect(info.abilities.find(({ name }) => name === 'my-model').placement).toBe('linked');
  const { verdict, neighbors } = await engine.call('assess', {
    prompt: 'what is the capital of peru?',
    model: 'my-model',
  });
  expect(verdict).toMatchObject({ basis: 'measured', score: 1, text: 'my-model failed this.' });
  expect(neighbors.filter(({ text }) => text === 'What is the capital of Peru?')).toHaveLength(1);
  const question = await engine.call('bank.question', { id: neighbors[0].id });
  expect(question.outcomes.map(({ model }) => model).sort()).toEqual([
    'my-model',
    'tiny-middling',
    'tiny-strong',
    'tiny-weak',
  ]);
});
