import { formatJsonLines } from './files.ts';

const FEW_SHOT = 'You are a careful solver.\n\nQ: What is 1 + 1?\nA: 2\n\n';
const TIMESTAMP = '2025-03-01T10-00-00.000001';

const createHarnessRow = (id: number, question: string, filter: string, match: number) => ({
  doc_id: id,
  doc: { answer: '7', question },
  target: '7',
  arguments: { gen_args_0: { arg_0: `${FEW_SHOT}Q: ${question}\nA:`, arg_1: { until: ['Q:'] } } },
  filtered_resps: ['7'],
  filter,
  metrics: ['exact_match'],
  exact_match: match,
});

export const HARNESS_SAMPLES = `samples_sums_${TIMESTAMP}.jsonl`;
export const HARNESS_RESULTS = `results_${TIMESTAMP}.json`;

export const harnessRun = {
  [HARNESS_RESULTS]: JSON.stringify({ model_name: 'acme/adder-1b' }),
  [HARNESS_SAMPLES]: formatJsonLines([
    createHarnessRow(0, 'What is 3 + 4?', 'strict-match', 0),
    createHarnessRow(1, 'What is 9 - 2?', 'strict-match', 0),
    createHarnessRow(0, 'What is 3 + 4?', 'flexible-extract', 1),
    createHarnessRow(1, 'What is 9 - 2?', 'flexible-extract', 0),
  ]),
};

const inspectHeader = { eval: { model: 'openai/gpt-4o-mini', task: 'acme/rivers' }, plan: {} };
const chat = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Which river runs through Rome?' },
  { role: 'assistant', content: 'The Tiber.' },
  { role: 'user', content: [{ type: 'text', text: 'attachment://ab12' }] },
];
const inspectSamples = [
  {
    id: 1,
    epoch: 1,
    input: 'Which is a river?',
    choices: ['Nile', 'Etna'],
    scores: { choice: { value: 'C' }, judge: { value: { tone: 'I' } } },
  },
  {
    id: 1,
    epoch: 2,
    input: 'Which is a river?',
    choices: ['Nile', 'Etna'],
    scores: { choice: { value: 'N' }, judge: { value: { tone: 'I' } } },
  },
  {
    id: 2,
    epoch: 1,
    input: chat,
    attachments: { ab12: 'And through Cairo?' },
    scores: { choice: { value: 'P' }, judge: { value: { tone: 'C' } } },
  },
  { id: 3, epoch: 1, input: 'Which river is longest?', scores: {}, error: { message: 'Rate limit' } },
];

export const inspectJson = JSON.stringify({ ...inspectHeader, samples: inspectSamples });
export const inspectParts = {
  'header.json': JSON.stringify(inspectHeader),
  ...Object.fromEntries(
    inspectSamples.map((sample) => [
      `samples/${sample.id}_epoch_${sample.epoch}.json`,
      JSON.stringify(sample),
    ]),
  ),
};

const createHelmInstance = (id: string, text: string) => ({
  id,
  input: { text },
  references: [{ output: { text: 'Iron' } }, { output: { text: 'Neon' } }],
});
const createHelmStat = (name: string, mean: number) => ({ name: { name }, mean });

export const helmRun = {
  'run_spec.json': JSON.stringify({
    name: 'elements:model=x',
    adapter_spec: { model: 'meta/llama-3-70b', method: 'multiple_choice_joint' },
  }),
  'instances.json': JSON.stringify([
    createHelmInstance('id1', 'Which is a gas?'),
    { ...createHelmInstance('id1', 'Whcih is a gas?'), perturbation: { name: 'typos' } },
    createHelmInstance('id2', 'Which is a metal?'),
  ]),
  'per_instance_stats.json': JSON.stringify([
    { instance_id: 'id1', train_trial_index: 0, stats: [createHelmStat('num_prompt_tokens', 90)] },
    {
      instance_id: 'id1',
      train_trial_index: 0,
      stats: [createHelmStat('prefix_exact_match', 0), createHelmStat('exact_match', 1)],
    },
    {
      instance_id: 'id1',
      train_trial_index: 0,
      perturbation: { name: 'typos' },
      stats: [createHelmStat('exact_match', 0)],
    },
    {
      instance_id: 'id2',
      train_trial_index: 0,
      stats: [createHelmStat('prefix_exact_match', 1), createHelmStat('exact_match', 0)],
    },
  ]),
};

const greeting = {
  raw: JSON.stringify([
    { role: 'system', content: 'Translate.' },
    { role: 'user', content: 'Say hello in Welsh.' },
  ]),
};

export const promptfooRows = [
  {
    provider: { id: 'openai:chat:gpt-4o' },
    prompt: greeting,
    response: { output: 'Helo' },
    success: true,
    score: 0.9,
    failureReason: 0,
  },
  {
    provider: { id: 'ollama:chat:tiny:1b', label: '' },
    prompt: greeting,
    response: { output: 'Hi' },
    error: 'Expected "Helo"',
    success: false,
    score: 0.2,
    failureReason: 1,
  },
  {
    provider: { id: 'openai:gpt-4o' },
    prompt: { raw: 'Say goodbye in Welsh.' },
    error: 'API error 500',
    success: false,
    score: 0,
    failureReason: 2,
  },
];
export const promptfooJson = JSON.stringify({ evalId: 'e', results: { version: 3, results: promptfooRows } });
