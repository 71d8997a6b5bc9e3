import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { type QuestionFields, readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface ReferenceQuery {
  name: string;
  question: { content: string };
  sql: string;
}

/** By query name. */
type ValidationResults = Record<string, { models: Record<string, { matches: boolean }> }>;

const REPOSITORY = 'tinybirdco/llm-benchmark';

/** Replaces the benchmark's system prompt, which contains the table schema. */
const INSTRUCTION = 'Write a ClickHouse SQL query on the github_events table: ';

/** It matches on 0 of 50 queries, which indicates a failed run. */
const EXCLUDED_MODEL = 'openai/gpt-5.3-codex';

const [referenceFile] = listPinnedFiles(REPOSITORY, 'src/benchmark/results-human.json');
const validationFiles = listPinnedFiles(REPOSITORY, 'src/benchmark/validation-results.json');

const buildQuestion = ({ name, question, sql }: ReferenceQuery): QuestionFields => ({
  key: name,
  text: INSTRUCTION + question.content,
  answer: sql,
  domain: 'code',
  kind: 'SQL',
  // Excludes INSTRUCTION, which would make all short questions near-duplicates.
  groupText: question.content,
});

export const tinybird: PublicSource = {
  name: 'tinybird',
  title: 'Tinybird SQL',
  credits: [
    {
      title: 'LLM SQL Generation Benchmark, by Tinybird',
      url: `https://github.com/${REPOSITORY}`,
      licence: 'CC-BY-4.0 or Apache-2.0',
    },
  ],
  gradedBy: 'program',
  caveat:
    "The models also saw the table's schema, and the nine questions that no model passes may be ambiguous.",
  files: [referenceFile, ...validationFiles],
  async read(readBytes) {
    const references = parseJson<ReferenceQuery[]>(await readBytes(referenceFile)).map(buildQuestion);
    const questions = await readResponses(validationFiles, readBytes, (bytes) => {
      const results = parseJson<ValidationResults>(bytes);
      return references.flatMap((question) =>
        Object.entries(results[question.key].models)
          .filter(([model]) => model !== EXCLUDED_MODEL)
          .map(([model, { matches }]) => ({
            question,
            model: model.replace(/^.*\//, ''),
            score: Number(matches),
          })),
      );
    });
    return groupNearDuplicates(questions);
  },
};
