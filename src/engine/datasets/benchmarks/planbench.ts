import type { PinnedFile } from '../../download/checksum.ts';
import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { getDirectoryName, type GradedResponse, readResponses } from './graded-responses.ts';

interface Run {
  instances: {
    instance_id: number;
    query: string;
    /** One action a line, or an array of actions in older runs. */
    ground_truth_plan: string | string[];
    llm_correct?: boolean | null;
    /** The name of `llm_correct` in one older run. */
    correct?: boolean;
  }[];
}

/** By directory name, less its provider suffix. The undated models' snapshots are assumptions. */
const MODELS: Partial<Record<string, string>> = {
  'claude-3.5-sonnet': 'claude-3-5-sonnet-20240620',
  'deepseek-r1-api': 'deepseek-r1',
  'gpt-4': 'gpt-4-0613',
  'llama-3.1-405b': 'llama-3.1-405b-instruct',
  'llama3-70b-8192': 'meta-llama-3-70b-instruct',
};

const files = listPinnedFiles('karthikv792/LLMs-Planning');

function parseRun(bytes: Buffer, file: PinnedFile): GradedResponse[] {
  const [engine] = getDirectoryName(file).split('_');
  const subject = getDirectoryName(file, 2).startsWith('mystery') ? 'mystery blocksworld' : 'blocksworld';
  return parseJson<Run>(bytes).instances.flatMap((instance) => {
    const isCorrect = instance.llm_correct ?? instance.correct;
    if (isCorrect === undefined) return [];
    return {
      question: {
        key: `${subject}-${instance.instance_id}`,
        text: instance.query.replace(' Just give the actions in the plan.', ''),
        answer: [instance.ground_truth_plan].flat().join('\n').trim(),
        domain: 'reasoning',
        kind: 'planning',
        subject,
        // A mystery instance is the plain instance of the same id, with obfuscated names.
        groupText: `PlanBench: ${instance.instance_id}`,
      },
      model: MODELS[engine] ?? engine,
      score: Number(isCorrect),
    };
  });
}

export const planBench: PublicSource = {
  name: 'planbench',
  title: 'PlanBench',
  credits: [
    {
      title: 'PlanBench and its model outputs, by Valmeekam et al.',
      url: 'https://github.com/karthikv792/LLMs-Planning',
      licence: 'MIT',
    },
  ],
  gradedBy: 'program',
  caveat: 'The questions use two templates: Blocksworld, and the same problems with obfuscated names.',
  files,
  read: (readBytes) => readResponses(files, readBytes, parseRun),
};
