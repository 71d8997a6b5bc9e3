import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createTestEngine } from '../support/engine.ts';
import { buildWorkbookParts, createTempFile, createZip, formatJsonLines } from '../support/files.ts';
import { examineContent, getOutcomesByPrompt } from '../support/results.ts';

const readOutcomes = async (...args: Parameters<typeof examineContent>) => {
  const results = await examineContent(...args);
  return results.needs?.choice ?? getOutcomesByPrompt(results);
};

/** In every table, the model passes "Who?" and fails "Why?". */
const buildExpected = (...models: string[]) => ({
  'Who?': Object.fromEntries(models.map((model) => [model, 1])),
  'Why?': Object.fromEntries(models.map((model) => [model, 0])),
});

describe('polarity', () => {
  it.each([
    'prompt,model,failed\nWho?,m,0\nWhy?,m,1',
    'prompt,model,isWrong\nWho?,m,false\nWhy?,m,true',
    'prompt,model,Incorrect?\nWho?,m,no\nWhy?,m,yes',
    'prompt,model,hallucinated\nWho?,m,0\nWhy?,m,1',
    'prompt,model,failed\nWho?,m,pass\nWhy?,m,fail',
    'prompt,model,pass/fail\nWho?,m,1\nWhy?,m,0',
    'prompt,model,failed,passed\nWho?,m,0,1\nWhy?,m,1,0',
    'prompt,model,metric,value\nWho?,m,failed,0\nWhy?,m,failed,1',
    'prompt,m_wrong\nWho?,0\nWhy?,1',
    'prompt,failed_m\nWho?,0\nWhy?,1',
    'prompt,m error rate (%)\nWho?,0\nWhy?,100',
  ])('follows the name in %j', async (content) => {
    expect(await readOutcomes(content)).toEqual(buildExpected('m'));
  });

  it('is set by the option, for one column at a time', async () => {
    const content = 'prompt,gpt-4o,mine,ours_wrong\nWho?,1,0,1\nWhy?,0,1,0';
    const results = await examineContent(content, { inverted: { Mine: true, ours_wrong: false } });
    expect(getOutcomesByPrompt(results)).toEqual(buildExpected('gpt-4o', 'mine', 'ours'));
    expect(results.files[0].columnReports.map(({ role, isInverted }) => [role, isInverted])).toEqual([
      ['prompt', undefined],
      ['outcome', false],
      ['outcome', true],
      ['outcome', false],
    ]);
    await expect(examineContent(content, { inverted: { other: true } })).rejects.toThrow(
      'cannot be inverted',
    );
  });
});

it.each([
  ['prompt,m\nWho?,45\nWhy?,12', 'passMark'],
  ['prompt,m\nWho?,95\nWhy?,60', 'passMark'],
  ['prompt,m\nWho?,1\nWhy?,-1', 'passMark'],
  ['prompt,ann,bob\nWho?,9,1\nWhy?,8,0', 'passMark'],
  ['prompt,gpt-4o,tricky\nWho?,1,0\nWhy?,0,1', 'outcomeColumns'],
  ['prompt,gpt-4o,rank-fusion\nWho?,1,0\nWhy?,0,1', 'outcomeColumns'],
  ['prompt,gpt-4o,small_talk\nWho?,1,0\nWhy?,0,1', 'outcomeColumns'],
  ['prompt,gpt-4o,gpt-4o_slow\nWho?,1,0\nWhy?,0,1', 'outcomeColumns'],
  ['prompt,answer,correct,answer,correct\nWho?,Me,1,You,0', 'outcomeColumns'],
  ['question,code,m\nWhat is printed?,print(1),1\nWhat is printed?,print(2),0', 'promptColumn'],
  ['prompt,model,error\nWho?,m,0\nWhy?,m,1', 'outcomeColumns'],
  ['prompt,faithfulness,f1\nWho?,1,1\nWhy?,0,0.5', 'outcomeColumns'],
  ['prompt,label,gpt-4o\nWho?,0,0\nWhy?,1,0', 'cells'],
  ['prompt,gold,gpt-4o\nWho?,2,2\nWhy?,3,2', 'cells'],
  ['prompt,answer,gpt-4o\nWho?,B,B\nWhy?,C,B', 'cells'],
  ['prompt,model,label,prediction\nWho?,m,no,no\nWhy?,m,yes,no', 'cells'],
  [
    'question,snippet,m\nIs it safe?,x = eval(s) + 1,1\nIs it safe?,print(a + b + c) if a else 1,0\nIs it safe?,return a or b,0',
    'promptColumn',
  ],
])('%j needs the option %s', async (content, choice) => {
  expect(await readOutcomes(content)).toBe(choice);
});

it.each<[string, string, string[], object?]>([
  ['a maximum in the name', 'prompt,m (out of 20)\nWho?,20\nWhy?,0', ['m']],
  ['flags', 'prompt,requires_web,hasImage,gpt-4o\nWho?,0,0,1\nWhy?,1,1,0', ['gpt-4o']],
  [
    'common words in names',
    'prompt,lora-rank-8,cost-saver-bot,latency_gpt-4o\nWho?,1,1,0.2\nWhy?,0,0,0.4',
    ['lora-rank-8', 'cost-saver-bot'],
  ],
  [
    'every column selected',
    'prompt,gpt-4o,tricky\nWho?,1,1\nWhy?,0,0',
    ['gpt-4o', 'tricky'],
    { outcomeColumns: ['*'] },
  ],
  ['outcomes in another notation than the key', 'prompt,answer,gpt-4o\nWho?,no,1\nWhy?,yes,0', ['gpt-4o']],
  ['answers', 'prompt,gold,gpt-4o\nWho?,No,false\nWhy?,Yes,false', ['gpt-4o'], { cells: 'answers' }],
  ['predictions', 'prompt,model,label,prediction\nWho?,m,B,(b)\nWhy?,m,C,A', ['m'], { cells: 'answers' }],
  [
    'names above the header',
    ',a,,b,\nprompt,answer,failed,answer,failed\nWho?,Me,0,I,0\nWhy?,So,1,As,1',
    ['a', 'b'],
  ],
  [
    'a label before the names',
    'Model:,a,,b,\nQuestion,Response,Pass?,Response,Pass?\nWho?,Me,1,I,1\nWhy?,So,0,As,0',
    ['a', 'b'],
  ],
  ['one name above the header', ',a,\nprompt,answer,correct\nWho?,Me,1\nWhy?,So,0', ['a']],
  [
    'a merged prompt cell',
    'prompt,a,,b,\n,output,correct,output,correct\nWho?,Me,1,I,1\nWhy?,So,0,As,0',
    ['a', 'b'],
  ],
  [
    "pandas' two levels",
    ',a,a,b,b\n,answer,correct,answer,correct\nprompt,,,,\nWho?,Me,1,I,1\nWhy?,So,0,As,0',
    ['a', 'b'],
  ],
  [
    'measures above the names',
    ',correct,,seconds,\nprompt,a,b,a,b\nWho?,1,1,0.2,0.1\nWhy?,0,0,0.3,0.4',
    ['a', 'b'],
  ],
  [
    'a grade after each answer',
    'prompt,ann,correct,bob,correct\nWho?,Me,1,I,1\nWhy?,So,0,As,0',
    ['ann', 'bob'],
  ],
  [
    'footers',
    'prompt,m\nWho?,1\nWhy?,0\nTotal correct,1\nPass rate (%),50\nMean of all rows,1/2\n\nGenerated on Monday,',
    ['m'],
  ],
  [
    'two snapshots',
    'prompt,model,correct\nWho?,gpt-4o,1\nWho?,openai/gpt-4o-2024-05-13,1\nWhy?,gpt-4o,0\nWhy?,openai/gpt-4o-2024-05-13,0',
    ['gpt-4o', 'gpt-4o-2024-05-13'],
  ],
  ['two hosts', 'prompt,azure/gpt-4o,openai/gpt-4o\nWho?,1,1\nWhy?,0,0', ['azure/gpt-4o', 'openai/gpt-4o']],
  ['serialized inputs', 'input,m\n"{""question"": ""Who?""}",1\n"{""question"": ""Why?""}",0', ['m']],
])('reads a table with %s', async (_, content, models, options) => {
  const results = await examineContent(content, options);
  expect([results.needs, results.skipped, getOutcomesByPrompt(results)]).toEqual([
    null,
    [],
    buildExpected(...models),
  ]);
});

it.each([
  [(prompt, value) => ({ item: { question: prompt }, meta: { model: 'm' }, eval: { passed: value } }), {}],
  [(prompt, value) => ({ prompt, results: { m: { correct: value, seconds: 1 } } }), {}],
  [(prompt, value) => ({ prompt, scores: { accuracy: value, f1: 0.5 } }), { model: 'm' }],
  [
    (prompt, value) => ({ a: [{ b: prompt }], c: { d: value } }),
    { promptColumn: 'a.0.b', outcomeColumns: ['c.d'], model: 'm' },
  ],
])('reads nested fields (%#)', async (buildRow, options) => {
  const content = formatJsonLines([buildRow('Who?', 1), buildRow('Why?', 0)]);
  expect(await readOutcomes(content, options, 'run.jsonl')).toEqual(buildExpected('m'));
});

it.each([
  ['question,context,m\nWho?,Ann met Bob.,1', 'Ann met Bob.\n\nWho?'],
  ['input,instruction,m\nhello,Spell it.,1', 'Spell it.\n\nhello'],
  ['system,prompt,m\nBe terse.,Who?,1', 'System: Be terse.\n\nUser: Who?'],
  ['prompt,question,m\nAnswer this: Who?,Who?,1', 'Answer this: Who?'],
  [
    "messages,m\n\"[{'from': 'human', 'value': 'Who?', 'weight': None}, {'from': 'gpt', 'value': 'Me'}]\",1",
    'Who?',
  ],
])('joins the prompt of %j', async (content, prompt) => {
  expect(await readOutcomes(content)).toEqual({ [prompt]: { m: 1 } });
});

it('skips a hidden sheet unless it is named', async () => {
  const parts = buildWorkbookParts({
    Old: [
      ['prompt', 'm'],
      ['Who?', 0],
    ],
    New: [
      ['prompt', 'm'],
      ['Who?', 1],
    ],
  });
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('name="Old"', 'name="Old" state="hidden"');
  const workbook = await createZip(parts);
  expect(await readOutcomes(workbook, {}, 'a.xlsx')).toEqual({ 'Who?': { m: 1 } });
  expect(await readOutcomes(workbook, { sheet: 'Old' }, 'a.xlsx')).toEqual({ 'Who?': { m: 0 } });
});

it('keeps the expected answer and the grader, and not the answer of a model', async () => {
  const { rows } = await examineContent('prompt,answer,ground_truth,grader,correct\nWho?,Bob,None,exact,0');
  expect(rows).toMatchObject([{ answer: 'None', grader: 'exact' }]);
  expect((await examineContent('prompt,answer,correct\nWho?,Bob,0')).rows[0].answer).toBeUndefined();
});

it.each([
  ['results.csv', 'prompt,correct\nWho?,1', 'results'],
  ['run.csv', 'prompt,judged\nWho?,1', 'judged'],
  ['llama-3-8b.csv', 'prompt,correct\nWho?,1', undefined],
])('flags a model that is named after %s or its column', async (name, content, expected) => {
  expect((await examineContent(content, {}, name)).files[0].placeholderModel).toBe(expected);
  expect((await examineContent(content, { model: 'm' }, name)).files[0].placeholderModel).toBeUndefined();
});

it('gives the same outcomes in the wide and the long layout, in either polarity', async () => {
  const cell = fc.constantFrom(0, 1, 0.25, null);
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.constantFrom(0, 1), cell), { minLength: 1, maxLength: 6 }),
    async (rows) => {
      const formatFailure = (score) => (score === null ? '' : 1 - score);
      const wide = rows.map(([a, b], index) => `Q${index}?,${a},${formatFailure(b)}`);
      const long = rows.flatMap(([a, b], index) => [
        `Q${index}?,m1,${formatFailure(a)}`,
        `Q${index}?,m2,${formatFailure(b)}`,
      ]);
      const expected = Object.fromEntries(
        rows.map(([m1, m2], index) => [`Q${index}?`, m2 === null ? { m1 } : { m1, m2 }]),
      );
      expect(await readOutcomes(['prompt,m1,m2_wrong', ...wide].join('\n'))).toEqual(expected);
      expect(await readOutcomes(['prompt,model,failed', ...long].join('\n'))).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

it('stores prompts that differ in case or indentation as separate questions, also when one was imported first', async () => {
  const engine = createTestEngine();
  const importRows = async (rows: object[]) =>
    (
      await engine.call('import.run', {
        files: [engine.files.add(createTempFile('a.jsonl', formatJsonLines(rows)))],
      })
    ).imported;
  const rows = ['Define Polish.', 'Define polish.', 'if a:\n  b()\nc()', 'if a:\n  b()\n  c()'].map(
    (prompt, index) => ({ prompt, mine: index % 2 }),
  );
  await importRows(rows.slice(0, 1));
  expect(await importRows(rows)).toMatchObject({ newQuestions: 3, unchanged: 1 });
  expect(await importRows(rows.slice(1, 2))).toMatchObject({ unchanged: 1 });
  const [failed, passed] = await engine.call('assess.many', {
    prompts: rows.map(({ prompt }) => prompt),
    model: 'mine',
  });
  expect(failed.verdict.score).toBeGreaterThan(passed.verdict.score);
});
