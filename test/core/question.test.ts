import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  computeIdentityKey,
  formatPrompt,
  splitOptions,
  computeGroupKey,
} from '../../src/core/prompts/question.ts';

it.each([
  'Which is a gas?\nA. Iron\nB. Neon\nC. Gold',
  'Which is a gas?\r\n A) Iron\r\n B) Neon\r\n C) Gold\r\n',
  'Which is a gas?\n\n(a) Iron\n(b) Neon\n(c) Gold',
  'Which is a gas? (A) Iron (B) Neon (C) Gold',
  'Which is a gas? A: Iron B: Neon C: Gold',
])('reads the options of %j', (prompt) => {
  expect(splitOptions(prompt)).toEqual({ text: 'Which is a gas?', options: ['Iron', 'Neon', 'Gold'] });
  expect(computeIdentityKey(prompt)).toBe(computeIdentityKey('which is a  GAS?\nA. Iron\nB. Neon\nC. Gold'));
});

it.each(['I take vitamin A. Is vitamin B. also safe?', 'Q: Why?\nA: Because.', 'A. one\nB. two'])(
  'finds no options in %j',
  (prompt) => {
    expect(splitOptions(prompt).options).toEqual([]);
  },
);

it('is not misled by labels inside options, or by a list in the question', () => {
  expect(splitOptions('Which?\nA. vitamin B. or none\nB. plan A. first').options).toEqual([
    'vitamin B. or none',
    'plan A. first',
  ]);
  expect(splitOptions('Given:\na) x\nb) y\nWhich holds?\nA. both\nB. none')).toEqual({
    text: 'Given:\na) x\nb) y\nWhich holds?',
    options: ['both', 'none'],
  });
});

it('round-trips formatted options', () => {
  const words = fc.lorem({ maxCount: 6 });
  fc.assert(
    fc.property(words, fc.array(words, { minLength: 2, maxLength: 10 }), (text, options) => {
      expect(splitOptions(formatPrompt({ text, options }))).toEqual({ text, options });
    }),
    { seed: 1 },
  );
});

it('keeps only letters and digits in a stem, of any script', () => {
  expect(computeGroupKey('What is 2 + 2, “Эйлер”?')).toBe('whatis22эйлер');
});
