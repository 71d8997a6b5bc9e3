import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { readResponses } from './graded-responses.ts';
import { formatNumberPairGroup } from './numersense.ts';
import { formatWordGroup } from './strawberry.ts';

interface QuestionFile {
  questions: { id: string; question: string }[];
}

interface Row {
  questionId: string;
  question: string;
  answer?: string;
  judgment?: string;
  passed: boolean;
  needsHumanReview: boolean;
}

const REPOSITORY = 'wvanderp/Trick-question-bench';

/** Variants of one riddle, by question id. The first two groups are shared with other sources. */
const GROUPS: [RegExp, string][] = [
  [/^counting-rs|^strarr/, formatWordGroup('strawberry')],
  [/^which-is-bigger/, formatNumberPairGroup(['9.11', '9.9'])],
  [/^(caesar-cipher|upside-down|8-bit-integer|morse-code|base-?64)/i, 'trick: encoded instruction'],
  [/jugs-of-water/i, 'trick: water jugs'],
  [/burn-the-rope/, 'trick: burning ropes'],
  [/get-the-goat/, 'trick: river crossing'],
  [/monty/i, 'trick: Monty Hall'],
  [/^rides-back/, 'trick: Friday'],
  [/^random.number/, 'trick: random number'],
  [/country-names|countries-starting/, 'trick: country initials'],
];

const SPELLING_ID = /^(counting-rs|strarr|spelling-|[hr]-in-)/i;

const [questionFile] = listPinnedFiles(REPOSITORY, 'data/');
const runFiles = listPinnedFiles(REPOSITORY, 'output/');

export const trickQuestions: PublicSource = {
  name: 'trick-questions',
  title: 'Trick questions',
  credits: [
    { title: 'Trick Question Bench, by wvanderp', url: `https://github.com/${REPOSITORY}`, licence: 'MIT' },
  ],
  gradedBy: 'judge',
  caveat: 'One person chose the questions, and a few have no objective answer.',
  files: [questionFile, ...runFiles],
  async read(readBytes) {
    const { questions } = parseJson<QuestionFile>(await readBytes(questionFile));
    const currentTexts = new Map(questions.map(({ id, question }) => [id, question]));
    return readResponses(runFiles, readBytes, (bytes, file) =>
      parseJson<Row[]>(bytes)
        // API errors, empty answers and rows awaiting review have `passed: false`, and some rows answer an outdated wording.
        .filter(
          (row) =>
            row.question === currentTexts.get(row.questionId) && /^(PASS|FAIL)/.test(row.judgment ?? ''),
        )
        .filter(({ answer, needsHumanReview }) => answer?.trim() && !needsHumanReview)
        .map(({ questionId, question, passed }) => ({
          question: {
            key: questionId,
            text: question,
            ...(SPELLING_ID.test(questionId)
              ? { domain: 'language', kind: 'letters and spelling' }
              : { domain: 'reasoning', kind: 'trick question' }),
            groupText: GROUPS.find(([pattern]) => pattern.test(questionId))?.[1],
          },
          model: getPinnedBaseName(file, '.json'),
          score: Number(passed),
        })),
    );
  },
};
