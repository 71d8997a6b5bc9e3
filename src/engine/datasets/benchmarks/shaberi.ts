import { computeDigest } from '../../bank/digest.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import { getPinnedBaseName, parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { getDirectoryName, type GradedResponse, readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface Row {
  Question: string;
  ModelAnswer: string | null;
  /** The reference answer: `output` in ELYZA-tasks-100, `Answer` in Tengu-Bench. */
  output?: string;
  Answer?: string | null;
  score: number | null;
}

/** By directory name. ELYZA-tasks-100 is scored out of 5, and the others out of 10. */
const QUESTION_SETS: Record<string, { subject: string; minPassingScore: number }> = {
  'elyza__ELYZA-tasks-100': { subject: 'ELYZA-tasks-100', minPassingScore: 4 },
  lightblue__tengu_bench: { subject: 'Tengu-Bench', minPassingScore: 7 },
  'shisa-ai__ja-mt-bench-1shot': { subject: 'Japanese MT-Bench', minPassingScore: 7 },
};

const files = listPinnedFiles('shisa-ai/shaberi');

function parseRun(bytes: Buffer, file: PinnedFile): GradedResponse[] {
  const { subject, minPassingScore } = QUESTION_SETS[getDirectoryName(file)];
  return parseJsonLines<Row>(bytes).flatMap((row) => {
    if (row.score === null || !row.ModelAnswer?.trim()) return [];
    return {
      question: {
        key: computeDigest(row.Question),
        text: row.Question,
        answer: row.output || row.Answer || undefined,
        domain: 'everyday tasks',
        kind: 'open-ended request',
        subject,
      },
      model: getPinnedBaseName(file, '.json').replace(/^.*__/, ''),
      score: Number(row.score >= minPassingScore),
    };
  });
}

export const shaberi: PublicSource = {
  name: 'shaberi',
  title: 'Shaberi',
  credits: [
    {
      title:
        "Shaberi, by Lightblue, with Shisa.AI's runs of ELYZA-tasks-100, Tengu-Bench and Japanese MT-Bench",
      url: 'https://github.com/shisa-ai/shaberi',
      licence: "Apache-2.0; the question sets keep their owners' terms",
    },
  ],
  gradedBy: 'judge',
  caveat: 'The prompts are in Japanese, which the encoder reads poorly.',
  files,
  read: async (readBytes) => groupNearDuplicates(await readResponses(files, readBytes, parseRun)),
};
