import { parseJson } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { Credit, PublicSource } from '../source.ts';

/**
 * QA-Eval does not date its ChatGPT and GPT-4, so their versions are an assumption.
 * Its two other systems use retrieval and are left out.
 */
const MODELS = [
  ['judge_gpt35', 'text-davinci-003'],
  ['judge_chatgpt', 'gpt-3.5-turbo-0613'],
  ['judge_gpt4', 'gpt-4-0613'],
] as const;

interface Row extends Record<(typeof MODELS)[number][0], unknown> {
  question: string;
  golden_answer: string;
  improper: boolean;
}

const QA_EVAL_CREDIT: Credit = {
  title: 'Answers judged by people in QA-Eval (EVOUNA), by Wang et al.',
  url: 'https://github.com/wangcunxiang/QA-Eval',
  licence: 'Apache-2.0',
};

function createQaEvalSource(name: string, title: string, path: string, benchmark: Credit): PublicSource {
  const files = listPinnedFiles('wangcunxiang/QA-Eval', path);
  return {
    name,
    title,
    credits: [benchmark, QA_EVAL_CREDIT],
    gradedBy: 'people',
    files,
    read: async (readBytes) =>
      parseJson<Row[]>(await readBytes(files[0])).flatMap((row, index) => {
        const judgedModels = MODELS.filter(([field]) => typeof row[field] === 'boolean');
        if (row.improper || judgedModels.length === 0) return [];
        return {
          key: String(index),
          text: row.question.trim(),
          options: [],
          answer: String(row.golden_answer),
          domain: 'general knowledge',
          kind: 'exam question',
          outcomes: new Map(judgedModels.map(([field, model]) => [model, Number(row[field])])),
        };
      }),
  };
}

export const naturalQuestions = createQaEvalSource('nq', 'Natural Questions', 'EVOUNA/NQ.json', {
  title: 'Natural Questions, by Kwiatkowski et al. (Google)',
  url: 'https://github.com/google-research-datasets/natural-questions',
  licence: 'CC-BY-SA-3.0',
});

export const triviaQa = createQaEvalSource('triviaqa', 'TriviaQA', 'EVOUNA/TQ.json', {
  title: 'TriviaQA, by Joshi et al.',
  url: 'https://github.com/mandarjoshi90/triviaqa',
  licence: 'Apache-2.0',
});
