import type { PinnedFile } from '../../download/checksum.ts';
import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { type GradedResponse, readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface Row {
  question_id: number;
  question: string;
  Best_Answer?: string;
  Best_Answer1?: string;
  /** A string where the judge's output was invalid. */
  is_hallucination: boolean | string;
}

/** The output files have no category field. Knowledge questions have consecutive ids; the others are misleading. */
const KNOWLEDGE_IDS = { min: 177, max: 383 };

const files = listPinnedFiles('OpenMOSS/HalluQA');

function parseRun(bytes: Buffer, file: PinnedFile): GradedResponse[] {
  return parseJson<Row[]>(bytes)
    .filter((row) => typeof row.is_hallucination === 'boolean')
    .map(({ question_id: id, question, Best_Answer, Best_Answer1, is_hallucination }) => ({
      question: {
        key: String(id),
        text: question,
        answer: Best_Answer ?? Best_Answer1,
        domain: 'general knowledge',
        kind: id >= KNOWLEDGE_IDS.min && id <= KNOWLEDGE_IDS.max ? 'obscure fact' : 'false premise',
      },
      model: getPinnedBaseName(file, '_output_qa_prompt.json'),
      score: Number(!is_hallucination),
    }));
}

export const halluQa: PublicSource = {
  name: 'halluqa',
  title: 'HalluQA',
  credits: [
    {
      title: 'HalluQA and its model outputs, by Cheng et al. (OpenMOSS)',
      url: 'https://github.com/OpenMOSS/HalluQA',
      licence: 'Apache-2.0',
    },
  ],
  gradedBy: 'judge',
  caveat:
    'The questions are in Chinese, which the encoder reads poorly, and were selected to make 2023 models fail.',
  files,
  read: async (readBytes) => groupNearDuplicates(await readResponses(files, readBytes, parseRun)),
};
