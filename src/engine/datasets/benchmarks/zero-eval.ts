import { getPinnedBaseName, parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { Credit, PublicSource } from '../source.ts';
import { joinModelRuns } from './model-runs.ts';

type Row = { id: string | number; answer: string; output: string[] } & (
  { question: string } | { problem: string }
);

export const ZERO_EVAL_CREDIT: Credit = {
  title: 'Model outputs from ZeroEval, by Bill Yuchen Lin and contributors',
  url: 'https://github.com/WildEval/ZeroEval',
  licence: 'Apache-2.0',
};

/** The first number in `text`, with `a/b` evaluated as a fraction; NaN if there is none. */
function parseFirstNumber(text: string): number {
  const [, numerator, denominator = 1] =
    /(-?\d+(?:\.\d+)?)(?:\/(\d+))?/.exec(text.replace(/[$,#]/g, '')) ?? [];
  return Number(numerator) / Number(denominator);
}

/** ZeroEval stores responses but no grades. The models were instructed to end with a JSON `answer` field. */
export function isCorrectResponse(response: string, answer: string): boolean {
  const predicted = [...response.matchAll(/"answer"\s*:\s*("[^"]*"|[^\n}]*)/g)].at(-1)?.[1] ?? '';
  return parseFirstNumber(predicted) === parseFirstNumber(answer);
}

function createZeroEvalSource(
  name: string,
  title: string,
  directory: string,
  benchmark: Credit,
): PublicSource {
  const files = listPinnedFiles('WildEval/ZeroEval', `result_dirs/${directory}/`);
  return {
    name,
    title,
    credits: [benchmark, ZERO_EVAL_CREDIT],
    gradedBy: 'program',
    files,
    read: (readBytes) =>
      joinModelRuns(
        files,
        (file) => getPinnedBaseName(file, '.json'),
        async (file) =>
          parseJson<Row[]>(await readBytes(file)).map((row) => ({
            question: {
              key: String(row.id).replace(/^.*#/, ''),
              text: ('question' in row ? row.question : row.problem).trim(),
              options: [],
              answer: row.answer.replace(/^#+\s*/, ''),
              domain: 'math',
              kind: 'exam question',
            },
            isCorrect: isCorrectResponse(row.output[0], row.answer),
          })),
      ),
  };
}

export const gsm8k = createZeroEvalSource('gsm8k', 'GSM8K', 'gsm', {
  title: 'GSM8K, by Cobbe et al. (OpenAI)',
  url: 'https://github.com/openai/grade-school-math',
  licence: 'MIT',
});

export const mathLevel5 = createZeroEvalSource('math-l5', 'MATH level 5', 'math-l5', {
  title: 'MATH, by Hendrycks et al.',
  url: 'https://github.com/hendrycks/math',
  licence: 'MIT',
});
