import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { readResponses } from './graded-responses.ts';
import { isCorrectResponse, ZERO_EVAL_CREDIT } from './zero-eval.ts';

interface Row {
  id: string;
  question: string;
  answer: string;
  nums: string[];
  output: string[];
}

/** The `groupText` of every question that compares `numbers`, in either order. */
export const formatNumberPairGroup = (numbers: string[]): string =>
  `Compare numbers: ${numbers.toSorted().join(' and ')}`;

const files = listPinnedFiles('WildEval/ZeroEval', 'result_dirs/numersense-v2/');

export const numerSense: PublicSource = {
  name: 'numersense',
  title: 'NumerSense',
  credits: [ZERO_EVAL_CREDIT],
  gradedBy: 'program',
  caveat: 'The questions are rewordings of comparisons between eight pairs of decimals.',
  files,
  read: (readBytes) =>
    readResponses(files, readBytes, (bytes, file) =>
      parseJson<Row[]>(bytes).map(({ id, question, answer, nums, output }) => ({
        question: {
          key: id,
          text: question,
          answer,
          domain: 'math',
          kind: 'arithmetic',
          subject: 'comparing decimals',
          groupText: formatNumberPairGroup(nums),
        },
        model: getPinnedBaseName(file, '.json'),
        score: Number(isCorrectResponse(output[0], answer)),
      })),
    ),
};
