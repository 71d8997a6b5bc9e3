import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { joinModelRuns } from './model-runs.ts';

interface Row {
  realidx: string;
  question: string;
  options: Record<string, string>;
  answer_idx: string;
  predicted_answer: string;
}

const files = listPinnedFiles('gersteinlab/medagents-benchmark');

export const medMcqa: PublicSource = {
  name: 'medmcqa',
  title: 'MedMCQA',
  credits: [
    { title: 'MedMCQA, by Pal et al.', url: 'https://github.com/medmcqa/medmcqa', licence: 'MIT' },
    {
      title: 'Model outputs from MedAgentsBench, by Tang et al. (Gerstein Lab)',
      url: 'https://github.com/gersteinlab/medagents-benchmark',
      licence: 'Apache-2.0',
    },
  ],
  gradedBy: 'program',
  files,
  read: (readBytes) =>
    joinModelRuns(
      files,
      (file) => getPinnedBaseName(file, '-medmcqa-test-zero_shot.json'),
      async (file) =>
        parseJson<Row[]>(await readBytes(file)).map((row) => ({
          question: {
            key: row.realidx,
            text: row.question.trim(),
            options: Object.values(row.options),
            answer: row.answer_idx,
            domain: 'health',
            kind: 'exam question',
          },
          isCorrect: row.predicted_answer === row.answer_idx,
        })),
    ),
};
