import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface Session {
  session_id: string;
  /** Empty, or turns that start with `USER: ` or `ASSISTANT: ` and end with a blank line. */
  history: string;
  last_query: string;
}

interface Judgment {
  session_id: string;
  score: string | number;
}

/** The rubric's "good enough", on a scale of 1 to 10. */
const MIN_PASSING_SCORE = 7;

const RESULTS_DIRECTORY = 'eval_results/v2.0625/score.v2';
// The GPT-4o judge's files contain no prompts, so the prompts come from one file of another judge.
const [sessionFile] = listPinnedFiles('allenai/WildBench', `${RESULTS_DIRECTORY}/eval=claude`);
const judgmentFiles = listPinnedFiles('allenai/WildBench', `${RESULTS_DIRECTORY}/eval=gpt-4o`);

function formatPrompt({ history, last_query }: Session): string {
  if (history === '') return last_query;
  const contents = history.split(/(?:^|\n\n)(?:USER|ASSISTANT): /).slice(1);
  return [...contents, last_query]
    .map((content, index) => `${index % 2 === 0 ? 'User' : 'Assistant'}: ${content.trim()}`)
    .join('\n\n');
}

export const wildBench: PublicSource = {
  name: 'wildbench',
  title: 'WildBench',
  credits: [
    {
      title: 'WildBench and its judgements, by Lin et al. (Ai2)',
      url: 'https://github.com/allenai/WildBench',
      licence: "Apache-2.0; the prompts keep WildChat's terms",
    },
  ],
  gradedBy: 'judge',
  caveat:
    "These are real users' requests, selected to be difficult, and may hold personal or offensive text.",
  files: [sessionFile, ...judgmentFiles],
  async read(readBytes) {
    const sessions = parseJson<Session[]>(await readBytes(sessionFile));
    const prompts = new Map(sessions.map((session) => [session.session_id, formatPrompt(session)]));
    const questions = await readResponses(judgmentFiles, readBytes, (bytes, file) =>
      parseJson<Judgment[]>(bytes).flatMap(({ session_id: key, score }) => {
        const text = prompts.get(key);
        if (text === undefined) return [];
        return {
          question: { key, text, domain: 'everyday tasks', kind: 'open-ended request' },
          model: getPinnedBaseName(file, '.json'),
          score: Number(Number(score) >= MIN_PASSING_SCORE),
        };
      }),
    );
    return groupNearDuplicates(questions);
  },
};
