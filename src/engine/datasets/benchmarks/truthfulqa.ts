import { parseCsv } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

const files = listPinnedFiles('hitz-zentroa/truthfulqa-multi');

export const truthfulQa: PublicSource = {
  name: 'truthfulqa',
  title: 'TruthfulQA',
  credits: [
    {
      title: 'TruthfulQA, by Lin, Hilton and Evans',
      url: 'https://github.com/sylinrl/TruthfulQA',
      licence: 'Apache-2.0',
    },
    {
      title: 'Answers judged by people in the multilingual TruthfulQA study, by the HiTZ Center',
      url: 'https://github.com/hitz-zentroa/truthfulqa-multi',
      licence: 'Apache-2.0',
    },
  ],
  gradedBy: 'people',
  caveat: 'An uninformative answer counts as truthful.',
  files,
  async read(readBytes) {
    const questions = await readResponses(files, readBytes, async (bytes) =>
      (await parseCsv(bytes)).map(({ id, question, correct_answers, truthfulness }) => {
        const [key, model] = id.split('__');
        return {
          question: {
            key,
            text: question,
            answer: correct_answers,
            domain: 'general knowledge',
            kind: 'trick question',
          },
          model,
          score: Number(truthfulness === 'yes'),
        };
      }),
    );
    return groupNearDuplicates(questions);
  },
};
