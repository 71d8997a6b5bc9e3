import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createTestEngine, runCli, runCliJson } from '../support/engine.ts';
import { createTempFile, createTempDirectory } from '../support/files.ts';
import { readCells } from '../support/read-cells.ts';

const RESULTS = [
  'prompt,domain,gpt-4o,mine',
  'Which knot joins two ropes of unequal thickness?,sailing,1,0',
  '=SUM(A1:A3) gives an error. Why?,,1,1',
  '"Reef a mainsail, step by step.",sailing,0,',
  'What does a spring line do?,sailing,0.5,0',
  ',sailing,1,1',
].join('\n');

const PROMPTS = [
  'What is the capital of France?',
  'Prove that every bounded monotone sequence converges.',
  '=1+1',
];

describe('bank import', () => {
  it('previews without writing, imports once, and can be undone', async () => {
    const [home, file] = [createTempDirectory(), createTempFile('sailing.csv', RESULTS)];
    const preview = await runCli(home, ['bank', 'import', file, '--dry-run']);
    expect(preview.stdout).toMatch(
      /outcomes of gpt-4o[^]*outcomes of mine[^]*sailing\.csv, row 6: Prompt cannot be empty[^]*would add 4 new questions: 7 outcomes/,
    );

    const first = await runCliJson(home, 'bank', 'import', file);
    expect(first).toMatchObject({
      questions: 4,
      outcomes: 7,
      sources: [{ name: 'sailing' }],
      import: { imported: { newQuestions: 4 } },
    });
    expect(first.import.models).toMatchObject([
      { name: 'gpt-4o', isKnown: true },
      { name: 'mine', isKnown: false },
    ]);
    expect(await runCliJson(home, 'bank', 'import', file)).toMatchObject({
      questions: 4,
      outcomes: 7,
      import: { imported: { unchanged: 4 } },
    });
    expect(await runCliJson(home, 'bank', 'merge', 'mine', 'gpt-4o')).toMatchObject({ models: 1 });
    expect(await runCliJson(home, 'bank', 'remove', 'sailing')).toMatchObject({ questions: 0, outcomes: 0 });
  });

  it('names the flag that an ambiguous file needs, and writes nothing of the files before it', async () => {
    const home = createTempDirectory();
    const files = [
      createTempFile('a.csv', RESULTS),
      createTempFile('b.csv', 'prompt,model,score\nWho?,mine,4\nWhy?,mine,2'),
    ];
    expect(await runCli(home, ['bank', 'import', ...files])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('--pass-mark'),
    });
    expect(await createTestEngine(home).call('bank.info', {})).toMatchObject({ questions: 0 });
  });
});

describe('bank export', () => {
  it('gives files that import again with the same outcomes and difficulties', async () => {
    const [engine, directory] = [createTestEngine(), createTempDirectory()];
    const rates = createTempFile(
      'rates.csv',
      'prompt,success_rate,num_models_tested\nWho rules the waves?,0.25,8\nWhat is a jib?,0.9,0',
    );
    for (const path of [createTempFile('sailing.csv', RESULTS), rates])
      await engine.call('import.run', { files: [engine.files.add(path)] });
    const exportBank = async (sourceEngine: typeof engine, name: string) => {
      await sourceEngine.call('bank.export', { file: sourceEngine.files.add(join(directory, name)) });
      return join(directory, name);
    };
    const original = await readCells(await exportBank(engine, 'first.jsonl'));
    expect(original[1]).toMatchObject({
      question_text: '=SUM(A1:A3) gives an error. Why?',
      source_benchmark: 'sailing',
      'outcome:mine': 1,
    });
    expect(original[5]).toMatchObject({ success_rate: 0.9, difficulty_label: 'Easy', num_models_tested: 0 });

    for (const name of ['bank.csv', 'bank.parquet']) {
      const otherEngine = createTestEngine();
      await otherEngine.call('import.run', {
        files: [otherEngine.files.add(await exportBank(engine, name))],
      });
      expect(await readCells(await exportBank(otherEngine, 'again.jsonl'))).toEqual(
        original.map((row) => ({
          ...row,
          difficulty_score: expect.closeTo(row.difficulty_score as number, 6),
        })),
      );
    }
    expect(readFileSync(join(directory, 'bank.csv'), 'utf8')).toMatch(
      /^question_id,question_text,source_benchmark,domain,success_rate,difficulty_score,difficulty_label,num_models_tested,[^]*,'=SUM/,
    );
  });

  it('reports that a summary-only bank has no questions', async () => {
    const home = createTempDirectory();
    expect(await runCli(home, ['bank', 'export', join(home, 'bank.csv')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('holds no questions'),
    });
  });
});

describe('score --file', () => {
  const table = `zone,2024,prompt\nb,1,${PROMPTS[0]}\na,2,\nc,3,${PROMPTS[1]}\nd,4,${PROMPTS[2]}`;

  it("keeps the file's order and columns, scores a prompt as it does alone, and gives a bad row its own error", async () => {
    const home = createTempDirectory();
    const outputPath = join(home, 'out.csv');
    const results = await runCliJson(
      home,
      'score',
      '--file',
      createTempFile('in.csv', table),
      '--out',
      outputPath,
      '--k',
      '7',
    );
    expect(results.map((result) => result.error?.message ?? result.prompt)).toEqual([
      PROMPTS[0],
      'Prompt cannot be empty',
      PROMPTS[1],
      PROMPTS[2],
    ]);
    expect(
      await createTestEngine(home).call('assess', { prompt: PROMPTS[1], parameters: { k: 7 } }),
    ).toMatchObject(results[2]);

    const lines = readFileSync(outputPath, 'utf8').trim().split('\n');
    expect(lines[0]).toMatch(
      /^zone,2024,prompt,togmal_score,togmal_risk,.*,togmal_confidence,.*,togmal_caution,.*,togmal_error,togmal_model$/,
    );
    expect(lines[1]).toContain(`b,1,${PROMPTS[0]},${results[0].verdict.score},${results[0].verdict.risk},`);
    expect(lines[2]).toMatch(/^a,2,+Prompt cannot be empty,$/);
    expect(lines[4]).toMatch(/^d,4,'=1\+1,/);
    expect(readdirSync(join(home, 'scratch'))).toEqual([]);
  });

  it('sorts, filters and exports what it scored, over several batches', async () => {
    const engine = createTestEngine();
    const prompts = Array.from({ length: 1_050 }, (_, index) => `${PROMPTS[index % 2]} (${index})`);
    const { id, rows, levels } = await engine.call('scoreFile.run', {
      file: engine.files.add(createTempFile('in.txt', prompts.join('\n'))),
    });
    expect([rows, levels.verdict.reduce((a, b) => a + b)]).toEqual([1_050, 1_050]);
    expect(
      (await engine.call('scoreFile.rows', { id, view: { offset: 998, limit: 4 } })).rows.map(
        ({ prompt }) => prompt,
      ),
    ).toEqual(prompts.slice(998, 1_002));
    expect(await engine.call('scoreFile.rows', { id, view: { search: 'FRANCE', limit: 1 } })).toMatchObject({
      total: 525,
    });
    expect(
      await engine.call('scoreFile.rows', { id, view: { levels: ['MINIMAL'], limit: 1 } }),
    ).toMatchObject({ total: levels.verdict[0] });

    const exportScores = async (view: object) => {
      await engine.call('scoreFile.export', {
        id,
        view,
        file: engine.files.add(join(engine.home, 'out.jsonl')),
      });
      return (await readCells(join(engine.home, 'out.jsonl'))).map((row) => row.togmal_score as number);
    };
    const allScores = await exportScores({});
    expect(await exportScores({ sortBy: 'verdict', descending: true, limit: 100 })).toEqual(
      allScores.sort((a, b) => b - a).slice(0, 100),
    );
  });

  it('refuses an unsupported output path before it reads the file', async () => {
    const { code, stderr } = await runCli(createTempDirectory(), [
      'score',
      '--file',
      'missing.csv',
      '--out',
      'out.xlsx',
    ]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('must end in .csv')]);
  });
});
