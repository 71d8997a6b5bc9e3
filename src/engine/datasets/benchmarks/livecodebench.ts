import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { type QuestionFields, readResponses } from './graded-responses.ts';

interface Problem {
  question_id: string;
  question_content: string;
  starter_code: string;
  platform: string;
  contest_id: string;
}

interface Leaderboard {
  /** `pass@1` is a percentage. */
  performances: { question_id: string; model: string; 'pass@1': number }[];
}

const [problemFile] = listPinnedFiles('LiveCodeBench/submissions');
const leaderboardFiles = listPinnedFiles('LiveCodeBench/livecodebench.github.io');

const buildQuestion = (problem: Problem): QuestionFields => ({
  key: problem.question_id,
  text: `${problem.question_content.trim()}\n\n${problem.starter_code}`.replaceAll('\r\n', '\n'),
  domain: 'code',
  kind: 'writing code',
  subject: problem.platform,
  // The easy and hard variants of a problem appear in the same contest.
  groupText: `${problem.platform} ${problem.contest_id}`,
});

export const liveCodeBench: PublicSource = {
  name: 'livecodebench',
  title: 'LiveCodeBench',
  credits: [
    {
      title: 'LiveCodeBench, by Jain et al.',
      url: 'https://github.com/LiveCodeBench/submissions',
      licence: 'MIT; the problems belong to LeetCode, AtCoder and Codeforces',
    },
    {
      title: "Outcomes from LiveCodeBench's leaderboard",
      url: 'https://github.com/LiveCodeBench/livecodebench.github.io',
      licence: 'CC-BY-SA-4.0',
    },
  ],
  gradedBy: 'program',
  caveat: "Older problems may be in newer models' training data.",
  files: [problemFile, ...leaderboardFiles],
  async read(readBytes) {
    const problems = parseJson<Problem[]>(await readBytes(problemFile));
    const questions = new Map(problems.map((problem) => [problem.question_id, buildQuestion(problem)]));
    return readResponses(leaderboardFiles, readBytes, (bytes) =>
      parseJson<Leaderboard>(bytes).performances.flatMap((row) => {
        const question = questions.get(row.question_id);
        // The leaderboard puts the reasoning setting in parentheses: "O4-Mini (High)".
        return question
          ? { question, model: row.model.replace(/[()]/g, ''), score: row['pass@1'] / 100 }
          : [];
      }),
    );
  },
};
