import { createHash } from 'node:crypto';
import { createSeededRandom } from '../../src/core/math/random.ts';

const COUNTRIES = [
  'Peru',
  'Kenya',
  'Nepal',
  'Chile',
  'Ghana',
  'Laos',
  'Cuba',
  'Mali',
  'Oman',
  'Fiji',
  'Iran',
  'Togo',
];
const FACTS = ['capital', 'longest river', 'highest peak', 'main export', 'currency'];
const ABILITIES = { 'tiny-weak': -1, 'tiny-middling': 0, 'tiny-strong': 1.5 };

function simulateOutcomes(questions, meanLatentDifficulty: number, seed: number) {
  const random = createSeededRandom(seed);
  return questions.map((question, index) => {
    const latentDifficulty = meanLatentDifficulty + 3 * (random() - 0.5);
    const outcomes = Object.entries(ABILITIES).map(([model, ability]) => [
      model,
      Number(random() < 1 / (1 + Math.exp(latentDifficulty - ability))),
    ]);
    return { key: String(index), options: [], ...question, outcomes };
  });
}

const QUESTIONS_BY_SOURCE = {
  'tiny-places': simulateOutcomes(
    COUNTRIES.flatMap((country) =>
      FACTS.map((fact) => ({ text: `What is the ${fact} of ${country}?`, domain: 'general knowledge' })),
    ),
    -2,
    1,
  ),
  'tiny-primes': simulateOutcomes(
    Array.from({ length: 60 }, (_, index) => ({
      text: `How many primes divide ${1000 + 37 * index}?`,
      options: ['one', 'two', 'three', 'four'],
      domain: 'math',
    })),
    2,
    2,
  ),
};

/** The files of a mirror with two synthetic sources: easy geography and hard arithmetic. */
export const TINY_FILES = Object.fromEntries(
  Object.entries(QUESTIONS_BY_SOURCE).map(([name, rows]) => [
    `tests/${name}/0/rows.json`,
    JSON.stringify(rows),
  ]),
);

export const TINY_SOURCES = Object.entries(TINY_FILES).map(([path, content]) => {
  const file = {
    path,
    bytes: Buffer.byteLength(content),
    sha256: createHash('sha256').update(content).digest('hex'),
  };
  const name = path.split('/')[1];
  return {
    name,
    title: name,
    credits: [],
    files: [file],
    read: async (readBytes) =>
      JSON.parse(await readBytes(file)).map((row) => ({ ...row, outcomes: new Map(row.outcomes) })),
  };
});
