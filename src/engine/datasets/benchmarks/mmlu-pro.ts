import type { PublicDomain } from '../../../core/prompts/question.ts';
import { getPinnedBaseName } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { type ModelAttempt, joinModelRuns } from './model-runs.ts';

interface Row {
  question_id: number;
  question: string;
  options: string[];
  answer: string;
  category: PublicDomain;
  pred: string | null;
}

const files = listPinnedFiles('TIGER-AI-Lab/MMLU-Pro');

async function readAttempts(zip: Buffer): Promise<ModelAttempt[]> {
  const { openArchive } = await import('../../tables/archive.ts');
  const [entry] = (await openArchive(new Blob([new Uint8Array(zip)]))).values();
  // One model's file has stray strings among its rows.
  const rows = (JSON.parse(await entry.text()) as (Row | string)[]).filter((row) => typeof row !== 'string');
  return rows.map(({ question_id, question, options, answer, category, pred }) => ({
    question: {
      key: String(question_id),
      text: question.trim(),
      options,
      answer,
      domain: category,
      kind: 'exam question',
    },
    isCorrect: pred === answer,
  }));
}

export const mmluPro: PublicSource = {
  name: 'mmlu-pro',
  title: 'MMLU-Pro',
  credits: [
    {
      title: 'MMLU-Pro and its model outputs, by Wang et al. (TIGER-Lab)',
      url: 'https://github.com/TIGER-AI-Lab/MMLU-Pro',
      licence: 'Apache-2.0',
    },
  ],
  gradedBy: 'program',
  files,
  read: (readBytes) =>
    joinModelRuns(
      files,
      (file) => getPinnedBaseName(file, '_5shots.zip').replace('model_outputs_', ''),
      async (file) => readAttempts(await readBytes(file)),
    ),
};
