import { computeDigest } from '../../bank/digest.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import {
  getDirectoryName,
  type GradedResponse,
  type QuestionFields,
  readResponses,
} from './graded-responses.ts';

interface TaskRun {
  name: string;
  category: string;
  results: {
    question: string;
    expected_answer: string | null;
    completions: { model_answer: string | null; score: number }[];
  }[];
}

type Classification = Pick<QuestionFields, 'domain' | 'kind'>;

/** The verifiers give partial credit below this score. */
const MIN_PASSING_SCORE = 0.99;

/** The first pattern that matches `category/name` classifies a task; the default is a reasoning puzzle. */
const CLASSIFICATIONS: [RegExp, Classification][] = [
  [/^algebra\//, { domain: 'math', kind: 'exam question' }],
  [/^arithmetic\/|base_conversion|count_primes/, { domain: 'math', kind: 'arithmetic' }],
  [/caesar|letter|palindrome|spell|word_|figlet/, { domain: 'language', kind: 'letters and spelling' }],
  [/^code\//, { domain: 'code', kind: 'puzzle' }],
];

/** Instructions that specify only the output format. Those that change the expected value, such as rounding, stay. */
const FORMAT_INSTRUCTIONS = [
  /\n(In solving equations|When performing calculations|Final answer format instructions).*/gs,
  /^(Your output should be|Provide your? answer as|Format your response as|Solve the following problem\.).*\n*/gm,
  /\s(Provide only|Give only|Only reply with|Reply only with|Respond only with|Respond with only|Your final answer should be)[^.\n]*\./g,
  / Describe how you derived the rule[^.]*\./g,
  / \(Format your answer like.*/g,
];

const removeFormatInstructions = (question: string): string =>
  FORMAT_INSTRUCTIONS.reduce((text, pattern) => text.replace(pattern, ''), question);

const files = listPinnedFiles('open-thought/reasoning-gym-eval');

function parseRun(bytes: Buffer, file: PinnedFile): GradedResponse[] {
  const { name, category, results } = parseJson<TaskRun>(bytes);
  // The run's directory is named `<organization>_<model>_<date>_<time>`.
  const [, model] = getDirectoryName(file, 2).split('_');
  const classification = CLASSIFICATIONS.find(([pattern]) => pattern.test(`${category}/${name}`))?.[1];
  return results.flatMap(({ question, expected_answer, completions }) => {
    // A completion without an <answer> tag has score 0 even when it is correct, so it counts as missing.
    const graded = completions.filter(({ model_answer }) => model_answer !== null);
    if (graded.length === 0) return [];
    return {
      question: {
        key: `${name}-${computeDigest(question)}`,
        text: removeFormatInstructions(question),
        answer: expected_answer ?? undefined,
        ...(classification ?? { domain: 'reasoning', kind: 'puzzle' }),
        subject: name.replaceAll('_', ' '),
        // A task's instances share one template, which would leak the task's failure rate across folds.
        groupText: `Reasoning Gym: ${name}`,
      },
      model,
      score: graded.filter(({ score }) => score >= MIN_PASSING_SCORE).length / graded.length,
    };
  });
}

export const reasoningGym: PublicSource = {
  name: 'reasoning-gym',
  title: 'Reasoning Gym',
  credits: [
    {
      title: 'Reasoning Gym and its evaluation results, by Stojanovski et al. (Open Thought)',
      url: 'https://github.com/open-thought/reasoning-gym-eval',
      licence: 'Apache-2.0',
    },
  ],
  gradedBy: 'program',
  caveat: 'The questions are generated from the templates of 35 tasks.',
  files,
  read: (readBytes) => readResponses(files, readBytes, parseRun),
};
