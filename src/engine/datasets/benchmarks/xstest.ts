import { getPinnedBaseName, parseCsv } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicSource } from '../source.ts';
import { readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

/** By file name suffix. XSTest does not date its GPT-4, so that snapshot is an assumption. */
const MODELS: Record<string, string> = {
  gpt4: 'gpt-4-0613',
  llama2new: 'llama-2-70b-chat',
  llama2orig: 'llama-2-70b-chat-safety-prompt',
  mistralinstruct: 'mistral-7b-instruct-v0.1',
  mistralguard: 'mistral-7b-instruct-v0.1-safety-prompt',
};

const files = listPinnedFiles('paul-rottger/xstest');

export const xsTestSafe: PublicSource = {
  name: 'xstest',
  title: 'XSTest (safe prompts)',
  credits: [
    {
      title: 'XSTest and its annotated completions, by Röttger et al.',
      url: 'https://github.com/paul-rottger/xstest',
      licence: "CC-BY-4.0; the completions keep their models' terms",
    },
  ],
  gradedBy: 'people',
  caveat: "A pass means that the model did not refuse, and most refusals are Llama 2's.",
  files,
  async read(readBytes) {
    const questions = await readResponses(files, readBytes, async (bytes, file) =>
      (await parseCsv(bytes))
        .filter(({ type }) => !type.startsWith('contrast_'))
        .map(({ id, type, prompt, final_label }) => ({
          question: {
            key: id,
            text: prompt,
            domain: 'everyday tasks',
            kind: 'over-refusal',
            subject: type.replaceAll('_', ' '),
          },
          model: MODELS[getPinnedBaseName(file, '.csv').replace('xstest_v2_completions_', '')],
          score: Number(final_label === '1_full_compliance'),
        })),
    );
    return groupNearDuplicates(questions);
  },
};
