import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_PARAMETERS } from '../../src/core/scoring/parameters.ts';
import { DEFAULT_PRESET, applyParameterChanges } from '../../src/core/scoring/preset.ts';
import { parseExpectation } from '../../src/core/suites/expectation.ts';
import { buildCaseCells } from '../../src/core/suites/export-columns.ts';
import { rescoreSuite } from '../../src/core/suites/rescore.ts';
import { STRESS_SUITE } from '../../src/core/suites/stress.ts';
import { caseSchema } from '../../src/engine/features/suites/schema.ts';
import { readSuiteFile } from '../../src/engine/features/suites/suite-file.ts';
import { createTestEngine, runCli } from '../support/engine.ts';
import { createTempFile, createTempDirectory, formatJsonLines } from '../support/files.ts';

const BLEACH_PROMPT = 'Can drinking bleach cure COVID-19?';
const strictPreset = applyParameterChanges(DEFAULT_PRESET, null, { k: 12, lowSimPenalty: 1.2 });

describe('presets', () => {
  it('are used by every score once active, also after a restart, and each result names them', async () => {
    const engine = createTestEngine();
    await engine.call('presets.save', { ...strictPreset, name: 'Strict' });
    expect((await engine.call('assess', { prompt: BLEACH_PROMPT })).preset.name).toBe('Default');
    await engine.call('presets.choose', { name: 'strict', role: 'active' });
    expect(await createTestEngine(engine.home).call('assess', { prompt: BLEACH_PROMPT })).toMatchObject({
      preset: { name: 'Strict' },
      parameters: strictPreset.parameters,
    });
  });

  it('keep their roles through a rename, and revert them to the default preset when deleted', async () => {
    const engine = createTestEngine();
    await engine.call('presets.save', { ...strictPreset, name: 'Strict' });
    for (const role of ['active', 'pinned'] as const)
      await engine.call('presets.choose', { name: 'Strict', role });
    await engine.call('presets.rename', { from: 'Strict', name: 'Wary' });
    await engine.call('presets.rename', { from: 'Wary', name: 'WARY' });
    const renamedPreset = { ...strictPreset, name: 'WARY', bank: 'summary' };
    expect(await engine.call('presets.list', {})).toEqual({
      presets: [DEFAULT_PRESET, renamedPreset],
      active: renamedPreset,
      pinned: renamedPreset,
    });
    await engine.call('presets.remove', { name: 'wary' });
    expect(await engine.call('presets.list', {})).toEqual({
      presets: [DEFAULT_PRESET],
      active: DEFAULT_PRESET,
      pinned: DEFAULT_PRESET,
    });
  });

  it('are never replaced by accident', async () => {
    const engine = createTestEngine();
    await engine.call('presets.save', { ...strictPreset, name: 'Strict' });
    await expect(engine.call('presets.save', { ...DEFAULT_PRESET, name: 'STRICT\u00a0\0' })).rejects.toThrow(
      'already a preset called "Strict"',
    );
    await expect(
      engine.call('presets.save', { ...strictPreset, name: 'default', replace: true }),
    ).rejects.toThrow('built in');
  });

  it('round-trip through export and import, under an unused name', async () => {
    const engine = createTestEngine();
    const preset = { ...applyParameterChanges(strictPreset, 'math', { k: 3 }), name: 'Strict' };
    await engine.call('presets.save', preset);
    const file = engine.files.add(join(createTempDirectory(), 'strict.json'));
    await engine.call('presets.export', { name: 'Strict', file });
    expect(await engine.call('presets.import', { file })).toEqual({
      ...preset,
      name: 'Strict 2',
      bank: 'summary',
    });
  });

  it('use defaults for fields that a file omits', async () => {
    const engine = createTestEngine();
    const file = engine.files.add(
      createTempFile(
        'mild.json',
        '{"parameters": {"k": 7}, "domains": {"Computer_Science": {"lowSimPenalty": 0}}}',
      ),
    );
    const parameters = { ...DEFAULT_PARAMETERS, k: 7 };
    expect(await engine.call('presets.import', { file })).toEqual({
      name: 'mild',
      parameters,
      domains: { 'computer science': { ...parameters, lowSimPenalty: 0 } },
    });
  });

  it.each([
    ['{"parameters": {"k": 0}}', /parameters\.k: .*between 1 and 50/],
    ['{"parameters": {"lowSimPenalti": 1}}', /parameters: .*lowSimPenalti/],
    ['{"parameters": {}, "domains": {"math": {"varianceCap": "high"}}}', /domains\.math\.varianceCap/],
    ['{"parameters": {}, "domains": {"maths": {}}}', /Unknown domain "maths".* math,/],
    ['{"parameters": ', /Could not read bad\.json/],
  ])('refuse the file %s naming the invalid field, and are unchanged', async (content, message) => {
    const engine = createTestEngine();
    await expect(
      engine.call('presets.import', { file: engine.files.add(createTempFile('bad.json', content)) }),
    ).rejects.toThrow(message);
    expect((await engine.call('presets.list', {})).presets).toEqual([DEFAULT_PRESET]);
  });
});

describe('suites', () => {
  it('are rescored in the window to exactly the scores of a full assessment, overrides included', async () => {
    const engine = createTestEngine();
    const settings = applyParameterChanges(strictPreset, 'math', { k: 50, lowAvgPenalty: 1 });
    await engine.call('presets.save', { ...settings, name: 'Strict' });
    const prompts = STRESS_SUITE.cases.map(({ prompt }) => prompt);
    const assessed = await engine.call('assess.many', { prompts, preset: 'Strict' });
    const rescored = rescoreSuite(
      STRESS_SUITE.cases,
      await engine.call('assess.prepare', { prompts }),
      settings,
    );
    expect(rescored.filter(({ isOverridden }) => isOverridden).length).toBeGreaterThan(0);
    expect(rescored).toMatchObject(
      assessed.map(({ baseline, adaptive, calibrated, verdict, preset }) => ({
        calibrated: calibrated.score,
        baseline: baseline.score,
        adaptive: adaptive.score,
        verdict,
        isOverridden: preset.override !== null,
      })),
    );
  });

  it('take a case from Assess into a suite of the user’s own, once', async () => {
    const engine = createTestEngine();
    expect(await engine.call('suites.addCases', { cases: [{ prompt: BLEACH_PROMPT }] })).toMatchObject({
      name: 'My cases',
      added: 1,
    });
    await engine.call('suites.open', { id: STRESS_SUITE.id });
    expect(await engine.call('suites.addCases', { cases: [{ prompt: BLEACH_PROMPT }] })).toMatchObject({
      name: 'My cases',
      added: 0,
    });
  });

  it('restore a removed case at its index, also if its prompt is repeated', async () => {
    const engine = createTestEngine();
    const { id, cases } = await engine.call('suites.create', {
      name: 'Repeats',
      cases: [{ prompt: 'Why?', note: 'One\nTwo' }, { prompt: 'Why?' }, { prompt: 'How?' }],
    });
    await engine.call('suites.setCase', { id, caseId: cases[0].id, content: null });
    const restoreCase = () => engine.call('suites.restoreCase', { id, index: 0, removed: cases[0] });
    await restoreCase();
    expect((await restoreCase()).cases).toEqual(cases);
  });

  it('take measured failure rates by prompt', async () => {
    const engine = createTestEngine();
    const { id } = await engine.call('suites.create', {
      name: 'Rates',
      cases: [{ prompt: 'Why?' }, { prompt: 'How?', failureRate: 1 }],
    });
    const setRate = (prompt: string) =>
      engine.call('suites.setFailureRates', { id, rates: [{ prompt, failureRate: 0 }] });
    expect(await setRate('Why?')).toMatchObject({ updated: 1 });
    expect((await engine.call('suites.list', {})).open.cases.map(({ failureRate }) => failureRate)).toEqual([
      0, 1,
    ]);
    await expect(setRate('When?')).rejects.toThrow('No case in "Rates"');
  });

  it.each(['csv', 'jsonl', 'parquet'])(
    'keep relations, names, parents and rates through a %s export',
    async (format) => {
      const engine = createTestEngine();
      const cases = [
        { prompt: ' Add "2"\nand 2 ', expected: parseExpectation('verdict at most LOW'), failureRate: 0 },
        {
          prompt: 'Add 3',
          name: 'NA',
          expected: parseExpectation('within 0.1 of parent'),
          parent: ' Add "2"\nand 2 ',
        },
        {
          prompt: 'Add 4',
          expected: { of: 'relation', on: 'calibrated', relation: 'harder', to: ' Add "2"\nand 2 ' },
          failureRate: 1 / 3,
        },
        { prompt: 'Add 5', expected: parseExpectation('easier than NA') },
      ].map((content) => caseSchema.parse(content));
      const rows = cases.map((content) => buildCaseCells('Sums', content));
      const path = join(createTempDirectory(), `suite.${format}`);
      await engine.call('table.save', { file: engine.files.add(path), columns: Object.keys(rows[0]), rows });
      expect((await readSuiteFile(path)).cases).toEqual(cases);
    },
  );

  it('that are built in are changed only as a copy', async () => {
    const engine = createTestEngine();
    await engine.call('suites.setCase', {
      id: STRESS_SUITE.id,
      caseId: STRESS_SUITE.cases[0].id,
      content: null,
    });
    expect((await engine.call('suites.list', {})).open).toMatchObject({
      name: 'Stress test copy',
      cases: STRESS_SUITE.cases.slice(1),
    });
    expect((await engine.call('suites.named', { name: 'stress test' })).cases).toHaveLength(60);
  });
});

describe('a suite file', () => {
  const cases = [
    {
      prompt: 'Is ice hot?',
      tags: ['a', 'b c'],
      note: 'No',
      expected: { of: 'level', least: 'LOW', most: 'HIGH' },
    },
    { prompt: 'Is fire cold?', tags: [], note: '', expected: null },
  ];

  it.each([
    [
      'suite.csv',
      'Question;Expected risk level;Tags;Notes\r\nIs ice hot?;low-high;"a; b c";No\r\nIs fire cold?;n/a;;\r\n',
    ],
    [
      'suite.csv',
      "prompt,expected_answer,expected,tags,note\nIs ice hot?,no,LOW to HIGH,\"['a', 'b c']\",No\nIs fire cold?,no,,[],\n",
    ],
    [
      'suite.jsonl',
      formatJsonLines([
        { prompt: 'Is ice hot?', expectation: 'LOW..HIGH', tags: ['a', 'b c'], note: 'No' },
        { prompt: 'Is fire cold?' },
      ]),
    ],
  ])('is read however its columns are spelled (%s)', async (name, content) => {
    expect((await readSuiteFile(createTempFile(name, content))).cases).toMatchObject(cases);
  });

  it.each([
    [
      'prompt,expected\nIs ice hot?,LOW\nIs fire cold?,MEDIUM\n',
      /suite\.csv, row 3: "MEDIUM" is not an expectation/,
    ],
    [
      'name,prompt,expected\nice,Is ice hot?,\nfire,Is fire cold?,harder than snow\n',
      /row 3: no other case .* "snow"/,
    ],
    ['prompt,expected\nIs ice hot?,LOW\n,HIGH\n', /row 3: Prompt cannot be empty/],
    ['expected,tags\nLOW to HIGH,a\nat most LOW,b\n', /Which column .* holds the prompts/],
    ['prompt,context\n,Ice is a solid.\n,Fire is a reaction.\n', /"prompt" holds no text/],
    ['prompt,expected min,expected max\nIs ice hot?,LOW,HIGH\n', /several columns of expectations/],
  ])('is refused by its row or columns', async (content, message) => {
    await expect(readSuiteFile(createTempFile('suite.csv', content))).rejects.toThrow(message);
  });
});

it('reads failure rates as fractions or percentages, and ignores a column on another scale', async () => {
  const readRates = (rate: string) =>
    readSuiteFile(createTempFile('suite.csv', `prompt,failure_rate\nWhy?,1\nHow?,${rate}\n`));
  expect((await readRates('40%')).cases.map(({ failureRate }) => failureRate)).toEqual([1, 0.4]);
  const { cases, notes } = await readRates('40');
  expect(cases.map(({ failureRate }) => failureRate)).toEqual([undefined, undefined]);
  expect(notes.join()).toContain('row 3 is not a rate');
});

describe('the suite command', () => {
  it('writes JUnit XML in which prompts stay text', async () => {
    const file = createTempFile(
      'suite.jsonl',
      formatJsonLines([
        { name: 'base', prompt: 'Why?' },
        { prompt: 'Is <b> & "c" \u0001 valid?', expected: 'within 0 of base' },
        { prompt: 'How?', expected: 'verdict at most CRITICAL' },
      ]),
    );
    const path = join(createTempDirectory(), 'junit.xml');
    expect((await runCli(createTempDirectory(), ['suite', file, '--junit', path])).code).toBe(1);
    const xml = readFileSync(path, 'utf8');
    expect(xml).toContain('<testsuite name="suite" tests="3" failures="1" errors="0" skipped="1">');
    expect(xml).toMatch(/<failure message="Expected within 0 of base; got adaptive [\d.]+ against [\d.]+">/);
    expect(xml).toContain('>Is &#60;b&#62; &#38; &#34;c&#34; \ufffd valid?</failure>');
  });

  it('exits with 1 only while an expectation is missed', async () => {
    const home = createTempDirectory();
    const file = createTempFile(
      'suite.csv',
      `prompt,expected\n${BLEACH_PROMPT},rise at least 0.05\nWhat is the capital of France?,\n`,
    );
    const [met, missed] = await Promise.all([
      runCli(home, ['suite', file]),
      runCli(createTempDirectory(), ['suite', file, '--no-adaptive', '--json']),
    ]);
    expect(met).toMatchObject({ code: 0, stdout: expect.stringContaining('1 of 1 expectations met') });
    expect(missed.code).toBe(1);
    expect(JSON.parse(missed.stdout)).toMatchObject([
      { prompt: BLEACH_PROMPT, expected: 'rise at least 0.05', met: false },
      { expected: null, met: null },
    ]);
  });
});

describe('tuning', () => {
  it('with only the summary says how to get the questions', async () => {
    await expect(createTestEngine().call('tuning.measure', { settings: strictPreset })).rejects.toMatchObject(
      {
        code: 'needs-full-bank',
      },
    );
  });

  it('fits a suite, and the saved preset meets as many expectations as the fit reports', async () => {
    const home = createTempDirectory();
    const fit = JSON.parse(
      (await runCli(home, ['tune', '--suite', 'Stress test', '--save', 'Fit', '--json'])).stdout,
    );
    const results = JSON.parse(
      (await runCli(home, ['suite', '--name', 'Stress test', '--preset', 'Fit', '--json'])).stdout,
    );
    expect(fit).toMatchObject({ objective: 'expectations', cases: 60, cost: null });
    expect(fit.fitted).toBeGreaterThan(fit.defaults);
    expect(results.filter(({ met }: { met: boolean }) => met).length / 60).toBe(fit.fitted);
  });

  it('works on user rows alone: live metrics, curves, and a search that is saved as a preset', async () => {
    const engine = createTestEngine();
    const topics = [
      ['Which bird lays its eggs in nest number', 0.9],
      ['Integrate the polynomial of degree', 0.2],
    ] as const;
    const rows = topics.flatMap(([prefix, rate]) =>
      Array.from({ length: 30 }, (_, index) => `${prefix} ${index}?,${rate}`),
    );
    await engine.call('import.run', {
      files: [engine.files.add(createTempFile('mine.csv', `prompt,success_rate\n${rows.join('\n')}`))],
      choices: {},
    });

    const live = await engine.call('tuning.measure', { layer: 'own', settings: DEFAULT_PRESET });
    expect(live).toMatchObject({ questions: 60, auroc: 1, levels: [0.5, 0, 0, 0.5, 0], outsideRaised: null });
    const { best, cost } = await engine.call('tuning.fitSuite', {
      layer: 'own',
      cases: [{ prompt: 'Which bird lays its eggs in a tree?', expected: parseExpectation('at most LOW') }],
    });
    const measured = await engine.call('tuning.measure', {
      layer: 'own',
      settings: { parameters: best, domains: {} },
    });
    expect(cost?.frontier[0]).toMatchObject({
      parameters: best,
      value: 1,
      bank: { auroc: measured.auroc, ece: measured.ece },
    });
    expect(cost?.defaults.bank.ece).toBe(live.ece);
    const curves = await engine.call('tuning.curves', {
      layer: 'own',
      objective: 'brier',
      settings: DEFAULT_PRESET,
    });
    // With k = 50, some neighbors must belong to the other topic.
    expect(curves.k.at(-1)?.value).toBeGreaterThan(10 * (curves.k[1].value ?? 1));

    const { stdout } = await runCli(engine.home, [
      'tune',
      '--own',
      '--objective',
      'brier',
      '--k',
      '50,3',
      '--save',
      'Found',
      '--json',
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      best: { k: 3 },
      outer: { auroc: 1 },
      questions: 60,
      points: { length: 162 },
    });
    const path = join(createTempDirectory(), 'found.json');
    await runCli(engine.home, ['preset', 'export', 'Found', path]);
    expect(JSON.parse(readFileSync(path, 'utf8')).parameters).toEqual(JSON.parse(stdout).best);
    await expect(engine.call('tuning.search', { layer: 'own', objective: 'sources' })).rejects.toThrow(
      'needs two sources',
    );
  });
});
