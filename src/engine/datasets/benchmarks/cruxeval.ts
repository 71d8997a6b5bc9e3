import { canonicalizeModelName } from '../../bank/model-names.ts';
import { getPinnedBaseName, parseJson, parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicQuestion, PublicSource } from '../source.ts';

interface Sample {
  id: string;
  code: string;
  input: string;
  output: string;
}

interface Run {
  raw_scored_generations: Record<string, boolean[]>;
}

const [samplesFile] = listPinnedFiles('facebookresearch/cruxeval');
const runFiles = listPinnedFiles('crux-eval/crux-eval.github.io');

function buildQuestions({ id, code, input, output }: Sample): PublicQuestion[] {
  const tasks = [
    { task: 'output', instruction: `What does this Python function return for f(${input})?`, answer: output },
    {
      task: 'input',
      instruction: `Find an input for which this Python function returns ${output}.`,
      answer: input,
    },
  ];
  return tasks.map(({ task, instruction, answer }) => ({
    key: `${id}-${task}`,
    text: `${instruction}\n\n${code}`,
    options: [],
    answer,
    domain: 'code',
    kind: 'puzzle',
    subject: `${task} prediction`,
    groupText: code,
    outcomes: new Map(),
  }));
}

export const cruxEval: PublicSource = {
  name: 'cruxeval',
  title: 'CRUXEval',
  credits: [
    {
      title: 'CRUXEval, by Gu et al. (Meta)',
      url: 'https://github.com/facebookresearch/cruxeval',
      licence: 'MIT',
    },
    {
      title: 'Scored generations from the CRUXEval team',
      url: 'https://github.com/crux-eval/crux-eval.github.io',
      licence: 'MIT',
    },
  ],
  gradedBy: 'program',
  files: [samplesFile, ...runFiles],
  async read(readBytes) {
    const questions = parseJsonLines<Sample>(await readBytes(samplesFile)).flatMap(buildQuestions);
    const byKey = new Map(questions.map((question) => [question.key, question]));
    for (const runFile of runFiles) {
      const [model, task] = getPinnedBaseName(runFile, '.json').split('_temp0.2_');
      for (const [id, passes] of Object.entries(
        parseJson<Run>(await readBytes(runFile)).raw_scored_generations,
      )) {
        const passRate = passes.filter(Boolean).length / passes.length;
        byKey.get(`${id}-${task}`)?.outcomes.set(canonicalizeModelName(model), passRate);
      }
    }
    return questions;
  },
};
