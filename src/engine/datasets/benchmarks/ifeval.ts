import { computeDigest } from '../../bank/digest.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import { parseJsonLines } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { Credit, PublicSource } from '../source.ts';
import { getDirectoryName, type GradedResponse, readResponses } from './graded-responses.ts';
import { groupNearDuplicates } from './near-duplicates.ts';

interface Row {
  prompt: string;
  follow_all_instructions: boolean;
}

const LANGUAGE_NAMES: Record<string, string> = { en: 'English', es: 'Spanish', fr: 'French', ja: 'Japanese' };

const CREDITS: Credit[] = [
  {
    title: 'IFEval, by Zhou et al. (Google)',
    url: 'https://github.com/google-research/google-research/tree/master/instruction_following_eval',
    licence: 'Apache-2.0',
  },
  {
    title: 'M-IFEval and its model outputs, by Dussolle et al. (Lightblue)',
    url: 'https://github.com/lightblue-tech/M-IFEval',
    licence: 'Apache-2.0',
  },
];

function parseRun(bytes: Buffer, file: PinnedFile): GradedResponse[] {
  const [language, model] = getDirectoryName(file).split('_input_response_data_');
  return parseJsonLines<Row>(bytes).map(({ prompt, follow_all_instructions }) => ({
    question: {
      key: computeDigest(prompt),
      text: prompt,
      domain: 'writing',
      kind: 'format constraints',
      subject: LANGUAGE_NAMES[language],
    },
    model: model.replace(/^.*__/, ''),
    score: Number(follow_all_instructions),
  }));
}

function createIfEvalSource(name: string, title: string, languages: string[]): PublicSource {
  const files = languages.flatMap((language) =>
    listPinnedFiles('lightblue-tech/M-IFEval', `evaluations/${language}_`),
  );
  return {
    name,
    title,
    credits: CREDITS,
    gradedBy: 'program',
    caveat: 'Only the format constraints are checked, not the content.',
    files,
    read: async (readBytes) => groupNearDuplicates(await readResponses(files, readBytes, parseRun)),
  };
}

export const ifEval = createIfEvalSource('ifeval', 'IFEval', ['en']);

export const multilingualIfEval = createIfEvalSource('m-ifeval', 'M-IFEval', ['es', 'fr', 'ja']);
