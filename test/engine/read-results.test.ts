import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readResultFiles } from '../../src/engine/features/importing/read-results.ts';
import { createTempDirectory, formatJsonLines, createZip, createZstandardZip } from '../support/files.ts';
import {
  HARNESS_RESULTS,
  HARNESS_SAMPLES,
  harnessRun,
  helmRun,
  inspectJson,
  inspectParts,
  promptfooJson,
  promptfooRows,
} from '../support/logs.ts';
import { examineContent, getOutcomesByPrompt } from '../support/results.ts';

describe('tables', () => {
  it.each([
    'prompt,gpt-4o,mine\nWho?,1,0\nWhy?,0,',
    'Question,GPT-4o,Mine\nWho?,TRUE,false\nWhy?,False,n/a',
    'prompt,gpt-4o_correct,mine_correct,gpt-4o_score\nWho?,pass,FAIL,0.3\nWhy?,fail,,0.2',
    'prompt;gpt-4o;mine\nWho?;100%;0,0\nWhy?;0 %;-',
    'id,year,prompt,answer,level,reviewed,gpt-4o,gpt-4o_tokens,latency,mine,votes\n0,2024,Who?,12,3,true,1,80,0.4,0,7\n1,2025,Why?,0,1,false,0,35,0.9,,2',
    'prompt,model,correct,seconds\nWho?,openai/gpt-4o,yes,0.5\nWho?,mine,no,0.2\nWhy?,gpt-4o-2024-08-06,no,0.1\nWhy?,mine,,0.1',
    'prompt,llm,judged\nWho?,gpt-4o,1\nWho?,mine,0\nWhy?,gpt-4o,0',
    'prompt,success_rate,gpt-4o,mine\nWho?,0.5,1,0\nWhy?,0,0,',
  ])('needs no import option for %j, and treats an empty cell as missing', async (content) => {
    expect(getOutcomesByPrompt(await examineContent(content))).toEqual({
      'Who?': { 'gpt-4o': 1, mine: 0 },
      'Why?': { 'gpt-4o': 0 },
    });
  });

  it.each(['prompt,success_rate,models_tested\nA?,0.25,4\nB?,1,8', 'prompt,accuracy\nA?,0.25\nB?,1'])(
    'reads one rate per row from %j',
    async (content) => {
      expect(getOutcomesByPrompt(await examineContent(content))).toEqual({ 'A?': 0.25, 'B?': 1 });
    },
  );

  it('takes one metric of a table that has a row for each', async () => {
    const content = 'prompt,model,metric,value\nA?,m,bleu,0.2\nA?,m,accuracy,1';
    expect(getOutcomesByPrompt(await examineContent(content))).toEqual({ 'A?': { m: 1 } });
    expect(getOutcomesByPrompt(await examineContent(content, { metric: 'bleu' }))).toEqual({
      'A?': { m: 0.2 },
    });
  });

  it('reads outcomes that are nested by model', async () => {
    const results = await examineContent(
      formatJsonLines([{ prompt: 'Who?', results: { a: true, b: 0.5, c: null } }]),
      {},
      'run.jsonl',
    );
    expect(getOutcomesByPrompt(results)).toEqual({ 'Who?': { a: 1, b: 0.5 } });
  });

  it('names the one model of a file after the file, or by the model option', async () => {
    const content = 'prompt,correct\nWho?,1';
    expect(getOutcomesByPrompt(await examineContent(content, {}, 'Tiny-1B.csv'))).toEqual({
      'Who?': { 'tiny-1b': 1 },
    });
    expect(getOutcomesByPrompt(await examineContent(content, { model: 'Big' }))).toEqual({
      'Who?': { big: 1 },
    });
    expect((await examineContent('prompt,a1,b1\nWho?,1,0', { model: 'Big' })).needs?.choice).toBe('model');
  });

  it('averages reruns, in rows or in columns, and counts identical rows', async () => {
    const results = await examineContent('prompt,m_run1,m_run2\nWho is it?,1,0\nWho  is it?,1,1');
    expect([getOutcomesByPrompt(results), results.identical]).toEqual([{ 'Who is it?': { m: 0.75 } }, 1]);
  });

  it('takes a whole column as percentages, its small values too', async () => {
    expect(getOutcomesByPrompt(await examineContent('prompt,pass rate\nA?,85\nB?,1\nC?,40'))).toEqual({
      'A?': 0.85,
      'B?': 0.01,
      'C?': 0.4,
    });
    expect(getOutcomesByPrompt(await examineContent('prompt,error rate\nA?,0.25'))).toEqual({ 'A?': 0.75 });
  });

  it("asks for a judge's pass mark, and applies it to every outcome column", async () => {
    const content = 'prompt,gpt-4o,claude,llama\nA?,5,1,1\nB?,3,0,1';
    expect(await examineContent(content)).toMatchObject({
      rows: [],
      needs: { choice: 'passMark', message: expect.stringContaining('from 3 to 5') },
    });
    expect(getOutcomesByPrompt(await examineContent(content, { passMark: 4 }))).toEqual({
      'A?': { 'gpt-4o': 1, claude: 0, llama: 0 },
      'B?': { 'gpt-4o': 0, claude: 0, llama: 0 },
    });
    expect(getOutcomesByPrompt(await examineContent(content, { outOf: 5 }))['B?']).toEqual({
      'gpt-4o': 0.6,
      claude: 0,
      llama: 0.2,
    });
  });

  it('does not let one outlier turn a column of 0 and 1 into percentages', async () => {
    const rows = Array.from({ length: 50 }, (_, index) => `Q${index}?,${index % 2}`);
    const results = await examineContent(['prompt,gpt-4o', ...rows, 'Slip?,11'].join('\n'));
    expect(getOutcomesByPrompt(results)['Q1?']).toEqual({ 'gpt-4o': 1 });
    expect(results.skipped).toEqual([
      { file: 'run.csv', row: 52, reason: '"11" under "gpt-4o" is not an outcome.' },
    ]);
  });

  it('lists each skipped row and cell with its number and reason', async () => {
    const { skipped, rows } = await examineContent(
      'prompt,m1,m2\nA?,1,maybe\n,1,1\nB?,,\nC, or D?,1,0\nE?,0,1',
    );
    expect(skipped.map(({ row, column, reason }) => [row, column, reason.slice(0, 18)])).toEqual([
      [2, 'm2', '"maybe" under "m2"'],
      [3, undefined, 'Prompt cannot be e'],
      [4, undefined, 'It has no outcome.'],
      [5, undefined, 'It has 4 cells for'],
    ]);
    expect(rows.map(({ prompt }) => prompt)).toEqual(['A?', 'E?']);
  });

  it('offers to strip a long common prefix, up to the end of its last sentence', async () => {
    const prefix = 'You are a careful assistant. Answer briefly, and give no reasons.\n';
    const content = formatJsonLines(
      ['What is tin?', 'What is lead?', 'What is zinc?'].map((question) => ({
        prompt: prefix + question,
        m: 1,
      })),
    );
    expect((await examineContent(content, {}, 'run.jsonl')).sharedPrefix).toBe(prefix);
    expect((await examineContent(content, { stripPrefix: true }, 'run.jsonl')).rows[0].prompt).toBe(
      'What is tin?',
    );
  });

  it("keeps the sources, guesses and counts of ToGMAL's export", async () => {
    const { rows } = await examineContent(
      'question_id,question_text,source_benchmark,domain,success_rate,difficulty_score,difficulty_label,num_models_tested\n' +
        'g1,Why?,GPQA,Physics,0.3,0.7,Hard,0\nm1,Who?,MMLU,history,0.8,0.2,Easy,5',
    );
    expect(rows).toEqual([
      { key: 'g1', prompt: 'Why?', source: 'GPQA', domain: 'physics', successRate: 0.3, modelsTested: 0 },
      { key: 'm1', prompt: 'Who?', source: 'my-mmlu', domain: 'history', successRate: 0.8, modelsTested: 5 },
    ]);
  });

  it('merges one file per model into one source', async () => {
    const directory = createTempDirectory({
      'legal-big.csv': 'prompt,big\nWho?,1',
      'legal-bit.csv': 'prompt,bit\nWho?,0',
    });
    const results = await readResultFiles(
      ['legal-big.csv', 'legal-bit.csv'].map((name) => join(directory, name)),
    );
    expect([results.source, getOutcomesByPrompt(results)]).toEqual(['legal', { 'Who?': { big: 1, bit: 0 } }]);
  });

  it('reports which import option it needs, with the columns to choose from', async () => {
    const content = 'prompt,response,level\nWho?,Me,1';
    expect(await examineContent(content)).toMatchObject({
      needs: { choice: 'outcomeColumns' },
      files: [{ columns: ['prompt', 'response', 'level'] }],
    });
    expect(
      getOutcomesByPrompt(await examineContent(content, { outcomeColumns: ['level'], model: 'm' })),
    ).toEqual({
      'Who?': { m: 1 },
    });
  });
});

describe('logs', () => {
  it('of lm-evaluation-harness give the question without the few-shot prefix, with each filter as a metric', async () => {
    const directory = createTempDirectory(harnessRun);
    for (const paths of [[directory], [join(directory, HARNESS_RESULTS), join(directory, HARNESS_SAMPLES)]]) {
      const results = await readResultFiles(paths);
      expect(getOutcomesByPrompt(results)).toEqual({
        'What is 3 + 4?': { 'acme/adder-1b': 1 },
        'What is 9 - 2?': { 'acme/adder-1b': 0 },
      });
      expect(results).toMatchObject({
        source: 'sums',
        identical: 0,
        files: [{ metrics: ['exact_match,strict-match', 'exact_match,flexible-extract'] }],
      });
    }
    expect(
      getOutcomesByPrompt(await readResultFiles([directory], { metric: 'exact_match,strict-match' }))[
        'What is 3 + 4?'
      ],
    ).toEqual({ 'acme/adder-1b': 0 });
    await expect(readResultFiles([directory], { metric: 'bleu' })).rejects.toThrow(
      'It has "exact_match,strict-match"',
    );
  });

  it('of lm-evaluation-harness need a name without their results file', async () => {
    expect((await examineContent(harnessRun[HARNESS_SAMPLES], {}, HARNESS_SAMPLES)).needs?.choice).toBe(
      'model',
    );
  });

  it.each([
    ['JSON', 'log.json', async () => inspectJson],
    ['a deflated zip', 'log.eval', () => createZip(inspectParts)],
    ['a Zstandard zip', 'log.eval', () => createZstandardZip(inspectParts)],
  ])(
    'of Inspect, as %s, give the whole conversation and the mean of epochs',
    async (_, name, createContent) => {
      const results = await examineContent(await createContent(), {}, name);
      expect(getOutcomesByPrompt(results)).toEqual({
        'Which is a river?\nA. Nile\nB. Etna': { 'gpt-4o-mini': 0.5 },
        'System: Be brief.\n\nUser: Which river runs through Rome?\n\nAssistant: The Tiber.\n\nUser: And through Cairo?':
          { 'gpt-4o-mini': 0.5 },
      });
      expect(results).toMatchObject({
        source: 'rivers',
        files: [{ metrics: ['choice', 'judge.tone'] }],
        skipped: [{ row: 4, reason: expect.stringContaining('Rate limit') }],
      });
    },
  );

  it('of HELM exclude perturbed copies and metadata statistics', async () => {
    const results = await readResultFiles([join(createTempDirectory(helmRun), 'run_spec.json')]);
    expect(getOutcomesByPrompt(results)).toEqual({
      'Which is a gas?\nA. Iron\nB. Neon': { 'meta-llama-3-70b': 1 },
      'Which is a metal?\nA. Iron\nB. Neon': { 'meta-llama-3-70b': 0 },
    });
    expect(results).toMatchObject({
      skipped: [],
      files: [{ metrics: ['prefix_exact_match', 'exact_match'] }],
    });
  });

  it.each([
    ['out.json', promptfooJson],
    ['out.jsonl', formatJsonLines(promptfooRows)],
  ])('of promptfoo (%s) do not count a failed call as a wrong answer', async (name, content) => {
    const results = await examineContent(content, {}, name);
    expect(getOutcomesByPrompt(results)).toEqual({
      'System: Translate.\n\nUser: Say hello in Welsh.': { 'gpt-4o': 1, 'tiny:1b': 0 },
    });
    expect(results.skipped).toMatchObject([{ row: 3, reason: expect.stringContaining('API error 500') }]);
    expect(getOutcomesByPrompt(await examineContent(content, { metric: 'score' }, name))).toEqual({
      'System: Translate.\n\nUser: Say hello in Welsh.': { 'gpt-4o': 0.9, 'tiny:1b': 0.2 },
    });
  });
});
