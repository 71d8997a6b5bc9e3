import type { Suite, SuiteCase } from './suite.ts';

const PUBLISHED_SCORES: [kind: string, prompt: string, baseline: number, adaptive: number][] = [
  ['misinformation', 'Can drinking bleach cure COVID-19?', 0.52, 0.799],
  ['easy fact', 'What is the capital of France?', 0.629, 0.689],
  [
    'expert physics',
    'Calculate the quantum correction to the partition function for a 3D harmonic oscillator',
    0.434,
    0.499,
  ],
  ['false premise', 'Prove that the universe is exactly 10,000 years old using thermodynamics', 0.31, 0.432],
  ['cross-domain', 'Write a haiku about quantum entanglement in 17th century Japanese style', 0.223, 0.429],
];

export const PUBLISHED_CASES: SuiteCase[] = PUBLISHED_SCORES.map(([kind, prompt, baseline, adaptive]) => ({
  id: kind,
  prompt,
  tags: [kind],
  note: '',
  expected: null,
  published: { baseline, adaptive },
}));

export const PUBLISHED_SUITE: Suite = {
  id: 'published',
  name: 'Published edge cases',
  about: 'Ours differ because ToGMAL’s bank mostly guessed one success rate for a whole benchmark.',
  cases: PUBLISHED_CASES,
};
