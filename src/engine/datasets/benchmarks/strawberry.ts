import { computeDigest } from '../../bank/digest.ts';
import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { type GradedResponse, readResponses } from './graded-responses.ts';

interface Run {
  model_id: string;
  examples: {
    word: string;
    letter: string;
    difficulty: string;
    expected: number;
    correct: boolean;
    raw_response: string | null;
  }[];
}

/** The noun that introduces the text in the benchmark's template, by `difficulty`; the default is "word". */
const TEXT_NOUNS: Partial<Record<string, string>> = { sentence: 'phrase', paragraph: 'following text:' };

/** The `groupText` of every question that counts letters in `word`. */
export const formatWordGroup = (word: string): string => `Count letters: ${word}`;

const files = listPinnedFiles('floleuerer/strawberry-bench');

function parseRun(bytes: Buffer): GradedResponse[] {
  const { model_id, examples } = parseJson<Run>(bytes);
  return examples
    .filter(({ raw_response }) => raw_response?.trim())
    .map(({ word, letter, difficulty, expected, correct }) => ({
      question: {
        key: computeDigest(`${letter} ${word}`),
        text: `How many times does the letter '${letter}' appear in the ${TEXT_NOUNS[difficulty] ?? 'word'} '${word}'?`,
        answer: String(expected),
        domain: 'language',
        kind: 'letters and spelling',
        subject: 'letter counting',
        groupText: formatWordGroup(word),
      },
      model: model_id,
      score: Number(correct),
    }));
}

export const strawberry: PublicSource = {
  name: 'strawberry',
  title: 'Strawberry',
  credits: [
    {
      title: 'Strawberry Bench, by floleuerer',
      url: 'https://github.com/floleuerer/strawberry-bench',
      licence: 'MIT (results), CC-BY-4.0 (questions)',
    },
  ],
  gradedBy: 'program',
  caveat:
    "The prompts are rebuilt from one of the benchmark's two templates, and a model extracted some of the answers.",
  files,
  read: (readBytes) => readResponses(files, readBytes, parseRun),
};
