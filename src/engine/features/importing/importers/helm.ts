import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { parseInput } from '../../../../shared/errors.ts';
import { type Cell, getCellText } from '../../../tables/cell.ts';
import { readJsonDocument } from '../../../tables/formats/json.ts';
import { appendOptions, extractPrompt } from '../../../tables/prompt-cell.ts';
import { withFileErrors } from '../../../tables/read-errors.ts';
import type { LogReader, LogRow } from '../log-reader.ts';

const STATS_FILE_NAME = 'per_instance_stats.json';
const COMPANION_FILE_NAMES = [
  'run_spec.json',
  'scenario_state.json',
  'instances.json',
  'scenario.json',
  'stats.json',
];

/** Present on a perturbed copy of a question (typos, another dialect), which has the original's id. */
const perturbationSchema = z.unknown().optional();
const instanceSchema = z.object({
  id: z.string(),
  input: z.object({ text: z.string(), messages: z.custom<Cell>().optional() }),
  references: z.array(
    z.object({ output: z.object({ text: z.string() }), tags: z.array(z.string()).optional() }),
  ),
  perturbation: perturbationSchema,
});
const runSpecSchema = z.object({
  name: z.string(),
  adapter_spec: z.object({ model: z.string(), method: z.string() }),
});
const scenarioStateSchema = z.object({ request_states: z.array(z.object({ instance: instanceSchema })) });
const instanceStatsSchema = z.array(
  z.object({
    instance_id: z.string(),
    train_trial_index: z.number(),
    perturbation: perturbationSchema,
    stats: z.array(z.object({ name: z.object({ name: z.string() }), mean: z.number().nullish() })),
  }),
);

const NON_METRIC_STAT_PATTERN =
  /^(num_|training_|inference_|finish_reason_|batch_size|prompt_truncated|max_prob|logprob)/;

/** HELM computes `exact_match` for most tasks, so task-specific metrics take precedence over it. */
const TASK_METRICS = [
  'final_number_exact_match',
  'exact_match_indicator',
  'math_equiv_chain_of_thought',
  'math_equiv',
  'chain_of_thought_correctness',
  'ifeval_strict_accuracy',
  'wildbench_score_rescaled',
  'omni_math_accuracy',
  'bigcodebench_accuracy',
];

/** The main metrics of the scenarios that also compute `exact_match` without being ranked by it. */
const MAIN_METRICS: [scenario: RegExp, metric: string][] = [
  [/^(narrative_qa|natural_qa|quac)/, 'f1_score'],
  [/^wmt_14/, 'bleu_4'],
  [/^summarization/, 'rouge_2'],
];

function readRunFile<Schema extends z.ZodType>(
  directory: string,
  name: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const path = join(directory, name);
  if (!existsSync(path))
    throw new Error(`the run's ${name} is not in the same directory. Import the whole run directory`);
  return withFileErrors(path, async () => parseInput(schema, await readJsonDocument(path)));
}

async function readInstances(directory: string): Promise<z.output<typeof instanceSchema>[]> {
  if (existsSync(join(directory, 'instances.json')))
    return readRunFile(directory, 'instances.json', z.array(instanceSchema));
  return (await readRunFile(directory, 'scenario_state.json', scenarioStateSchema)).request_states.map(
    (state) => state.instance,
  );
}

export const helmReader: LogReader = {
  name: 'helm',
  title: 'HELM run',
  logNamePattern: /^per_instance_stats\.json$/,

  async findSiblingLogs(path) {
    const statsPath = join(dirname(path), STATS_FILE_NAME);
    if (!COMPANION_FILE_NAMES.includes(basename(path))) return [];
    if (existsSync(statsPath)) return [statsPath];
    if (COMPANION_FILE_NAMES.indexOf(basename(path)) < 2)
      throw new Error(
        `the run's ${STATS_FILE_NAME} is not in the same directory. Import the whole run directory`,
      );
    return [];
  },

  async read(file) {
    if (file.name !== STATS_FILE_NAME) return undefined;
    const directory = dirname(file.path);
    const {
      name,
      adapter_spec: { model, method },
    } = await readRunFile(directory, 'run_spec.json', runSpecSchema);
    const isMultipleChoice = method.startsWith('multiple_choice');
    const questions = new Map<string, Pick<LogRow, 'prompt' | 'answer'>>();
    for (const { id, input, references, perturbation } of await readInstances(directory)) {
      const options = isMultipleChoice ? references.map(({ output }) => getCellText(output.text)) : [];
      const prompt = appendOptions(extractPrompt(input.messages) || getCellText(input.text), options);
      const answer = references.find(({ tags }) => tags?.includes('correct'))?.output.text;
      if (!perturbation) questions.set(id, { prompt, answer });
    }

    // One attempt's stats may span several records, one per metric of the run.
    const records = parseInput(instanceStatsSchema, await file.readDocument());
    const attempts = new Map<string, LogRow>();
    for (const [
      index,
      { instance_id: key, train_trial_index: trial, stats, perturbation },
    ] of records.entries()) {
      if (perturbation) continue;
      const attempt = attempts.get(`${key} ${trial}`) ?? {
        row: index + 1,
        key,
        model,
        prompt: '',
        ...questions.get(key),
        scores: new Map(),
      };
      attempts.set(`${key} ${trial}`, attempt);
      for (const stat of stats)
        if (!NON_METRIC_STAT_PATTERN.test(stat.name.name))
          attempt.scores.set(stat.name.name, stat.mean ?? null);
    }
    const preferredMetrics = [
      ...MAIN_METRICS.filter(([scenario]) => scenario.test(name)).map(([, metric]) => metric),
      ...TASK_METRICS,
      ...(isMultipleChoice ? ['exact_match'] : []),
      'quasi_exact_match',
      'exact_match',
    ];
    return {
      rows: [...attempts.values()],
      preferredMetrics,
      task: /[:,]dataset=([^,]+)/.exec(name)?.[1] ?? name.split(':')[0],
      notes: records.some((record) => record.perturbation)
        ? ['Perturbed copies of questions are left out.']
        : [],
    };
  },
};
