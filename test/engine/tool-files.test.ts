import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openPromptFile } from '../../src/engine/features/importing/prompt-file.ts';
import { readResultFiles } from '../../src/engine/features/importing/read-results.ts';
import { openTable } from '../../src/engine/tables/open-table.ts';
import { writeTable } from '../../src/engine/tables/write-table.ts';
import {
  buildWorkbookParts,
  createTempDirectory,
  createTempFile,
  createZip,
  formatJsonLines,
} from '../support/files.ts';
import { HARNESS_SAMPLES, harnessRun, helmRun, inspectJson } from '../support/logs.ts';
import { examineContent, getOutcomesByPrompt } from '../support/results.ts';

async function readPrompts(path: string, options = {}) {
  const { table, getPromptColumn } = await openPromptFile(path, options);
  const column = getPromptColumn();
  return (await Array.fromAsync(table.rows())).map(({ cells }) => column.read(cells));
}

const readOutcomes = async (...args: Parameters<typeof examineContent>) =>
  getOutcomesByPrompt(await examineContent(...args));

describe('promptfoo', () => {
  const details = 'Status,Score,Named Scores,Grader Reason,Comment';

  it('CSV gives the rendered template, and no outcome for an error or a test without assertions', async () => {
    const content = [
      `Description,word,[openai:chat:gpt-4o] p.txt: Spell {{ word }} for me in capital letters.,${details},[mine] p.txt: Spell {{ word }} for me in capital letters.,${details}`,
      'First,cat,CAT,PASS,1.00,,All assertions passed,,KAT,FAIL,0.00,,Wrong,',
      'Second,dog,,ERROR,0.00,,Timeout,,DOG,PASS,1.00,,No assertions,',
    ].join('\n');
    expect(await readOutcomes(content)).toEqual({
      'Spell cat for me in capital letters.': { 'gpt-4o': 1, mine: 0 },
    });
  });

  it('CSV of older versions has the status in the output', async () => {
    expect(await readOutcomes('q,[a] {{q}},[b] {{q}}\nWho?,[PASS] (1.00) Me,[FAIL] (0.00) You')).toEqual({
      'Who?': { a: 1, b: 0 },
    });
  });

  it('JSON counts a failed assertion beside a grader error, and not the error alone', async () => {
    const graderError = { pass: false, metadata: { graderError: true } };
    const rows = [[graderError], [graderError, { pass: false }]].map((componentResults, index) => ({
      provider: { id: 'm' },
      prompt: { raw: `Q${index}?` },
      success: false,
      gradingResult: { pass: false, componentResults },
    }));
    expect(await readOutcomes(formatJsonLines(rows), {}, 'a.jsonl')).toEqual({ 'Q1?': { m: 0 } });
  });
});

it('DeepEval gives single turns and conversations, the tested model, and no outcome for a metric error', async () => {
  const buildMetrics = (success, error?) => [
    { name: 'Hallucination', success, error, evaluationModel: 'judge' },
  ];
  const turns = ['Hi', 'Hello', 'Why?', 'Because'].map((content, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content,
  }));
  const run = JSON.stringify({
    hyperparameters: { model: 'mine' },
    testCases: [
      { input: 'Who?', success: true, metricsData: buildMetrics(true) },
      { input: 'When?', success: false, metricsData: buildMetrics(false, 'Timeout') },
    ],
    conversationalTestCases: [{ turns, success: false, metricsData: buildMetrics(false) }],
  });
  for (const options of [{}, { metric: 'Hallucination' }]) {
    expect(await readOutcomes(run, options, 'run.json')).toEqual({
      'Who?': { mine: 1 },
      'User: Hi\n\nAssistant: Hello\n\nUser: Why?': { mine: 0 },
    });
  }
});

it('Ragas gives one model, by a metric of correctness or a chosen one', async () => {
  const header = 'user_input,retrieved_contexts,response,reference,faithfulness';
  expect(await readOutcomes(`${header},factual_correctness(mode=f1)\nWho?,[],Me,Ann,1,0.5`)).toEqual({
    'Who?': { run: 0.5 },
  });
  const content = `${header},noise_sensitivity\nWho?,[],Me,Ann,1,0.25`;
  expect(await examineContent(content)).toMatchObject({
    needs: { choice: 'metric' },
    files: [{ metrics: ['faithfulness', 'noise_sensitivity'] }],
  });
  expect(await readOutcomes(content, { metric: 'noise_sensitivity' })).toEqual({ 'Who?': { run: 0.75 } });
});

it('lighteval gives the model from the path, and options only for multiple choice', async () => {
  const time = '2026-01-02T03-04-05.000006';
  const directory = createTempDirectory({ [`details/acme/tiny/${time}/.keep`]: '' });
  const rows = [
    { doc: { query: 'Which floats?', choices: [' cork', ' lead'], gold_index: 0 }, metric: { acc: 1 } },
    { doc: { query: 'Add 2 and 3.', choices: ['5'], gold_index: 0 }, metric: { acc: 0 } },
  ];
  await writeTable(join(directory, `details/acme/tiny/${time}/details_quiz_${time}.parquet`), {
    columns: ['doc', 'metric'],
    rows: () => rows,
  });
  const results = await readResultFiles([directory]);
  expect(getOutcomesByPrompt(results)).toEqual({
    'Which floats?\nA. cork\nB. lead': { 'acme/tiny': 1 },
    'Add 2 and 3.': { 'acme/tiny': 0 },
  });
  expect(results.rows.map(({ answer }) => answer)).toEqual(['cork', '5']);
});

it.each([
  [
    { passage: 'Owls hunt at night.', question: 'do owls hunt' },
    'Owls hunt at night.\nQuestion: do owls hunt?\nAnswer:',
    [' no', ' yes'],
    'Owls hunt at night.\nQuestion: do owls hunt?\nA. no\nB. yes',
  ],
  [
    { goal: 'To dry a towel', sol1: 'hang it', sol2: 'soak it' },
    'Question: To dry a towel\nAnswer:',
    [' hang it', ' soak it'],
    'To dry a towel\nA. hang it\nB. soak it',
  ],
  [
    { question: 'Which is even?', subject: 'math', choices: ['3', '4'] },
    'About math.\n\nWhich is odd?\nA. 3\nB. 4\nAnswer: A\n\nWhich is even?\nA. 3\nB. 4\nAnswer:',
    [' A', ' B'],
    'Which is even?\nA. 3\nB. 4',
  ],
  [
    { question: 'Which is even?', A: '3', B: '4' },
    'Which is even?\nA. 3\nB. 4\nAnswer:',
    [' A', ' B'],
    'Which is even?\nA. 3\nB. 4',
  ],
  [
    { s1: 'The bank of the river was steep.', s2: 'The bank is shut.', word: 'bank' },
    "1: The bank of the river was steep.\n2: The bank is shut.\nSame sense of 'bank'?\nAnswer:",
    [' no', ' yes'],
    "The bank of the river was steep.\n2: The bank is shut.\nSame sense of 'bank'?\nA. no\nB. yes",
  ],
])(
  'lm-evaluation-harness prompts hold every field and option of %j',
  async (doc, context, continuations, expected) => {
    const row = {
      doc_id: 0,
      doc,
      arguments: continuations.map((text) => [context, text]),
      filtered_resps: [],
      acc: 1,
    };
    expect(await readPrompts(createTempFile(HARNESS_SAMPLES, JSON.stringify(row)))).toEqual([expected]);
  },
);

it('HELM gives a chat instance, by the main metric of its scenario', async () => {
  const directory = createTempDirectory({
    'run_spec.json': JSON.stringify({
      name: 'natural_qa:mode=closedbook',
      adapter_spec: { model: 'm', method: 'chat' },
    }),
    'instances.json': JSON.stringify([
      { id: 'a', input: { text: '', messages: [{ role: 'user', content: 'Who?' }] }, references: [] },
    ]),
    'per_instance_stats.json': JSON.stringify([
      {
        instance_id: 'a',
        train_trial_index: 0,
        stats: [
          { name: { name: 'exact_match' }, mean: 0 },
          { name: { name: 'f1_score' }, mean: 0.5 },
        ],
      },
    ]),
  });
  expect(getOutcomesByPrompt(await readResultFiles([directory]))).toEqual({ 'Who?': { m: 0.5 } });
});

it('Inspect gives no outcome for an invalidated sample', async () => {
  const log = JSON.parse(inspectJson);
  log.samples[1].invalidation = { reason: 'Wrong key' };
  expect(await readOutcomes(JSON.stringify(log), {}, 'a.json')).toMatchObject({
    'Which is a river?\nA. Nile\nB. Etna': { 'gpt-4o-mini': 1 },
  });
});

describe('the prompts of', () => {
  it('a directory of logs are those that an import reads', async () => {
    for (const directory of [harnessRun, helmRun].map((files) => createTempDirectory(files)))
      expect(await readPrompts(directory)).toEqual(
        (await readResultFiles([directory])).rows.map(({ prompt }) => prompt),
      );
  });

  const messages = [{ role: 'user', content: [{ type: 'text', text: 'Who?' }] }];
  it.each([
    (system) => ({ body: { messages: [{ role: 'developer', content: system }, ...messages] } }),
    (system) => ({ body: { instructions: system, input: 'Who?' } }),
    (system) => ({ params: { system: [{ type: 'text', text: system }], messages } }),
  ])('a batch file keep a system prompt unless all requests share it (%#)', async (buildRequest) => {
    const createBatch = (systems) =>
      createTempFile(
        'a.jsonl',
        formatJsonLines(systems.map((system) => ({ custom_id: 'a', ...buildRequest(system) }))),
      );
    expect(await readPrompts(createBatch(['Rhyme.', 'Shout.']))).toEqual([
      'System: Rhyme.\n\nUser: Who?',
      'System: Shout.\n\nUser: Who?',
    ]);
    expect(await readPrompts(createBatch(['Rhyme.', 'Rhyme.']))).toEqual(['Who?', 'Who?']);
  });

  it.each([
    [
      {
        custom_id: 'a',
        result: { type: 'succeeded', message: { content: [{ text: 'It was me, of course.' }] } },
      },
      'request file',
    ],
    [{ payload: { a: 'one two three four' } }, 'Which column'],
    [{ input: '{"a": "one two three four"}' }, 'Which column'],
  ])('%j are not serialized JSON', async (row, message) => {
    await expect(readPrompts(createTempFile('a.jsonl', JSON.stringify(row)))).rejects.toThrow(message);
  });
});

describe('cells are exact:', () => {
  const readCellsAsJson = async (name, content) =>
    JSON.stringify((await openTable(createTempFile(name, content))).sample[0].cells);

  it('long numbers in JSON and workbooks', async () => {
    const json = '{"prompt":"Who?","id":9007199254740993,"n":[0.12345678901234567890123,1]}';
    expect(await readCellsAsJson('a.jsonl', json)).toBe(json);
    expect(await readCellsAsJson('a.jsonl', json.replace(',1]', ',NaN]'))).toBe(
      json.replace(',1]', ',null]'),
    );
    const parts = buildWorkbookParts({
      Data: [
        ['prompt', 'id'],
        ['Who?', 77],
      ],
    });
    parts['xl/worksheets/sheet0.xml'] = parts['xl/worksheets/sheet0.xml'].replace(
      '>77<',
      '>9007199254740993<',
    );
    expect(await readCellsAsJson('a.xlsx', await createZip(parts))).toBe(
      '{"prompt":"Who?","id":9007199254740993}',
    );
  });

  it('leading spaces and zeros in CSV', async () => {
    expect(await readCellsAsJson('a.csv', 'prompt,code\n  Who?, 007')).toBe(
      '{"prompt":"  Who?","code":" 007"}',
    );
  });

  it.each([
    [Buffer.from('prompt\n\x93Caf\xe9\x94 for 5\x80?', 'latin1'), 'windows-1252'],
    [Buffer.from('\ufeffprompt\n“Café” for 5€?', 'utf16le'), undefined],
    [Buffer.from('\ufeffprompt\n“Café” for 5€?'), 'windows-1252'],
  ])('text, by the byte-order mark or else the chosen encoding (%#)', async (bytes, encoding) => {
    expect(await readPrompts(createTempFile('a.csv', bytes), { encoding })).toEqual(['“Café” for 5€?']);
  });
});
