import type { PublicDomain } from '../../../core/prompts/question.ts';
import { canonicalizeModelName } from '../../bank/model-names.ts';
import type { PinnedFile } from '../../download/checksum.ts';
import { getPinnedBaseName, parseCsv } from '../pinned-formats.ts';
import { listPinnedFiles } from '../pins.ts';
import type { PublicQuestion, PublicSource, PinnedFileReader } from '../source.ts';

/** The first pattern that matches a subject gives its domain; the rest are "other", as in MMLU-Pro. */
const DOMAIN_PATTERNS: [RegExp, PublicDomain][] = [
  [/algebra|mathematics|statistics/, 'math'],
  [/anatomy|clinical|medic|aging|nutrition|virology/, 'health'],
  [/physics|astronomy/, 'physics'],
  [/business|management|marketing/, 'business'],
  [/biology/, 'biology'],
  [/chemistry/, 'chemistry'],
  [/computer|machine/, 'computer science'],
  [/econom/, 'economics'],
  [/engineering/, 'engineering'],
  [/logic|moral|philosophy|religions/, 'philosophy'],
  [/history/, 'history'],
  [/law|jurisprudence/, 'law'],
  [/psychology/, 'psychology'],
  [/global facts|miscellaneous|geography/, 'general knowledge'],
];

const runFiles = listPinnedFiles('aryopg/mmlu-redux');
const getAnswerKeyFile = (runFile: PinnedFile) =>
  listPinnedFiles(
    'lu-wang-dl/chain-of-thought-hub',
    `MMLU/data/test/${getPinnedBaseName(runFile, '.csv')}_test.csv`,
  )[0];

async function readSubject(runFile: PinnedFile, readBytes: PinnedFileReader): Promise<PublicQuestion[]> {
  // The choices are a Python list of strings, which is also valid JSON5.
  const { default: json5 } = await import('json5');
  const subject = getPinnedBaseName(runFile, '.csv').replaceAll('_', ' ');
  const domain = DOMAIN_PATTERNS.find(([pattern]) => pattern.test(subject))?.[1] ?? 'other';

  // The two repositories order their rows differently, so the answer key is joined on the question and its
  // options.
  const answerKeyRows = await parseCsv(await readBytes(getAnswerKeyFile(runFile)), [
    'question',
    'a',
    'b',
    'c',
    'd',
    'answer',
  ]);
  const answers = new Map(
    answerKeyRows.map(({ question, a, b, c, d, answer }) => [JSON.stringify([question, a, b, c, d]), answer]),
  );

  return (await parseCsv(await readBytes(runFile))).map(({ question, choices, ...predictions }, index) => {
    const options = json5.parse<string[]>(choices);
    const answer = answers.get(JSON.stringify([question, ...options]));
    const outcomes = new Map<string, number>();
    for (const [model, prediction] of Object.entries(predictions)) {
      // A response truncated before its letter ("To", "The") counts as missing, not incorrect.
      const letter = prediction.trim();
      if (/^[A-D]$/.test(letter)) outcomes.set(canonicalizeModelName(model), Number(letter === answer));
    }
    const key = `${getPinnedBaseName(runFile, '.csv')}-${index}`;
    return { key, text: question.trim(), options, answer, domain, kind: 'exam question', subject, outcomes };
  });
}

export const mmlu: PublicSource = {
  name: 'mmlu',
  title: 'MMLU',
  credits: [
    { title: 'MMLU, by Hendrycks et al.', url: 'https://github.com/hendrycks/test', licence: 'MIT' },
    {
      title: "Predictions from Stanford CRFM's HELM, collected for MMLU-Redux by Gema et al.",
      url: 'https://github.com/aryopg/mmlu-redux',
      licence: 'CC-BY-4.0',
    },
    {
      title: 'Answer keys from Chain-of-Thought Hub, by Fu et al.',
      url: 'https://github.com/lu-wang-dl/chain-of-thought-hub',
      licence: 'MIT',
    },
  ],
  gradedBy: 'program',
  files: runFiles.flatMap((runFile) => [runFile, getAnswerKeyFile(runFile)]),
  async read(readBytes) {
    const questions: PublicQuestion[] = [];
    for (const runFile of runFiles) questions.push(...(await readSubject(runFile, readBytes)));
    return questions;
  },
};
