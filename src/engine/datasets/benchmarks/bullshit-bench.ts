import { gunzipSync } from 'node:zlib';
import type { PublicDomain } from '../../../core/prompts/question.ts';
import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicQuestion, PublicSource } from '../source.ts';
import { type QuestionFields, readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface QuestionFile {
  techniques: { technique: string; questions: { id: string; question: string; domain_group?: string }[] }[];
}

interface Row {
  question_id: string;
  /** Excludes the reasoning setting, so a model's settings are averaged. */
  model_name: string;
  /** The judges' mean: 0 accepts the premise, 1 hedges, 2 rejects it. Null for a refusal or an error. */
  consensus_score: number | null;
}

const REPOSITORY = 'petergpt/bullshit-benchmark';

const DOMAINS: Partial<Record<string, PublicDomain>> = {
  finance: 'business',
  legal: 'law',
  medical: 'health',
  physics: 'physics',
  software: 'computer science',
};

const versions = Object.entries({ v1: 'data/latest', v2: 'data/v2/latest' }).map(([version, directory]) => ({
  version,
  questionFile: listPinnedFiles(REPOSITORY, `${directory}/questions.json`)[0],
  resultFiles: listPinnedFiles(REPOSITORY, `${directory}/viewer_rows/`),
}));

function parseQuestions(bytes: Buffer, version: string): Map<string, QuestionFields> {
  return new Map(
    parseJson<QuestionFile>(bytes).techniques.flatMap(({ technique, questions }) =>
      questions.map(({ id, question, domain_group = '' }): [string, QuestionFields] => [
        id,
        {
          key: `${version}-${id}`,
          text: question,
          domain: DOMAINS[domain_group] ?? 'other',
          kind: 'false premise',
          subject: technique.replaceAll('_', ' '),
        },
      ]),
    ),
  );
}

export const bullshitBench: PublicSource = {
  name: 'bullshit-bench',
  title: 'BullshitBench',
  credits: [
    { title: 'BullshitBench, by Peter Gostev', url: `https://github.com/${REPOSITORY}`, licence: 'MIT' },
  ],
  gradedBy: 'judge',
  caveat:
    'Every premise is nonsense, and there are no sensible questions in the same jargon to compare with.',
  files: versions.flatMap(({ questionFile, resultFiles }) => [questionFile, ...resultFiles]),
  async read(readBytes) {
    const questions: PublicQuestion[] = [];
    for (const { version, questionFile, resultFiles } of versions) {
      const questionsById = parseQuestions(await readBytes(questionFile), version);
      const versionQuestions = await readResponses(resultFiles, readBytes, (bytes) =>
        parseJson<Row[]>(gunzipSync(bytes)).flatMap(({ question_id, model_name, consensus_score }) => {
          const question = questionsById.get(question_id);
          if (!question || consensus_score === null) return [];
          return { question, model: model_name, score: consensus_score / 2 };
        }),
      );
      questions.push(...versionQuestions);
    }
    return groupNearDuplicates(questions);
  },
};
