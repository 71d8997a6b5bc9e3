import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { listOptions } from '../../src/core/grading/grade.ts';
import { formatConversation, parseConversation } from '../../src/core/prompts/conversation.ts';
import { formatPrompt, getOptionLetter } from '../../src/core/prompts/question.ts';
import { groupCases } from '../../src/core/suites/references.ts';
import { applyChange, diffPrompts, isChangedSegment } from '../../src/core/variations/prompt-diff.ts';
import { buildVariationCases, generateVariations } from '../../src/core/variations/variations.ts';

const RUN_OPTIONS = { seed: 1, numRuns: 150 };
const SUM_PROMPT = 'What is the remainder when 250 is divided by 7?';
const CHOICE_PROMPT = 'What is the capital of Peru?\nA. Quito\nB. Lima\nC. Cusco';

const findVariation = (kind: string, prompt: string, answer?: string, grader?: string) =>
  generateVariations({ prompt, answer, grader }).find(({ variation }) => variation.kind === kind);

it('keeps the expected option, and moves it when shuffling, for any options, label style and seed', () => {
  const optionsArbitrary = fc.uniqueArray(fc.integer({ min: 10, max: 999 }), { minLength: 2, maxLength: 10 });
  const property = fc.property(
    optionsArbitrary,
    fc.nat(),
    fc.nat(1e6),
    fc.boolean(),
    (values, offset, seed, usesParentheses) => {
      const options = values.map(String);
      const answerIndex = offset % options.length;
      const formatted = formatPrompt({ text: 'How many steps has the lighthouse?', options });
      const prompt = usesParentheses ? formatted.replace(/^([A-J])\./gm, '($1)') : formatted;
      const answer = getOptionLetter(answerIndex);
      const results = generateVariations({ prompt, answer }, seed);
      for (const { prompt: varied, variation } of results) {
        if (variation.kind === 'removed-options') {
          expect(variation.answer).toBe(options[answerIndex]);
          continue;
        }
        expect(listOptions(varied).toSorted()).toEqual(options.toSorted());
        expect(listOptions(varied)[variation.answer.charCodeAt(0) - 65]).toBe(options[answerIndex]);
        expect(variation.answer !== answer).toBe(variation.kind === 'shuffled-options');
        expect(varied).not.toContain(`answer is option ${answer}`);
      }
      expect(results.map(({ variation }) => variation.kind)).toContain('shuffled-options');
    },
  );
  fc.assert(property, RUN_OPTIONS);
});

it('is deterministic, yields distinct prompts and changes only the last user turn', () => {
  const context = [
    { role: 'system', content: 'Be Brief.' },
    { role: 'user', content: 'What is 2 + 2?' },
    { role: 'assistant', content: '4' },
  ] as const;
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.nat(1e6), (suffix, seed) => {
    const prompt = formatConversation([...context, { role: 'user', content: `${SUM_PROMPT} ${suffix}` }]);
    const results = generateVariations({ prompt }, seed);
    expect(generateVariations({ prompt }, seed)).toEqual(results);
    expect(new Set(results.map((result) => result.prompt)).size).toBe(results.length);
    for (const result of results) expect(parseConversation(result.prompt).slice(0, -1)).toEqual(context);
  });
  fc.assert(property, RUN_OPTIONS);
  expect(generateVariations({ prompt: SUM_PROMPT }, 2)).not.toEqual(
    generateVariations({ prompt: SUM_PROMPT }),
  );
});

it.each([
  ['typos', SUM_PROMPT, '5', '5'],
  ['constraint', SUM_PROMPT, '5', '5'],
  ['larger-numbers', SUM_PROMPT, '5', undefined],
  ['typos', 'How many letters does the word strawberry have?', '10', undefined],
  ['upper-case', 'What does this print?\nfor item in items:\n    print(item)', '3', undefined],
  ['preamble', 'How many words are in this sentence?', '7', undefined],
  ['constraint', 'Who wrote the novel Emma?', 'Jane Austen', undefined],
  ['removed-options', CHOICE_PROMPT, 'B', undefined],
  ['removed-options', 'Which is even?\nA. 4\nB. 7', 'A', undefined],
])('%s of %j maps the answer %j to %j', (kind, prompt, answer, expected) => {
  expect(findVariation(kind, prompt, answer).variation.answer).toBe(expected);
});

it('drops a pattern that may name a letter when it shuffles', () => {
  const { variation } = findVariation('shuffled-options', CHOICE_PROMPT, '^B', 'regex');
  expect([variation.answer, variation.grader]).toEqual([undefined, undefined]);
});

it.each(['All of the above', 'A and B'])('does not shuffle the option %j', (option) => {
  expect(findVariation('shuffled-options', `${CHOICE_PROMPT}\nD. ${option}`, 'D')).toBeUndefined();
});

it('keeps an instruction after the shuffled options', () => {
  const { prompt } = findVariation('shuffled-options', `${CHOICE_PROMPT}\n\nReply with one capital.`, 'B');
  expect(prompt).toMatch(/\nC\. \w+\n\nReply with one capital\.$/);
});

it('leaves code, quotations, symbols and names unchanged', () => {
  const prompt = 'Does `len(text) + 2` give "Hello there" for Co at pH 7 in COVID-19?';
  expect(findVariation('upper-case', prompt).prompt).toBe(
    'DOES `len(text) + 2` GIVE "Hello there" FOR Co AT pH 7 IN COVID-19?',
  );
  expect(findVariation('larger-numbers', prompt).prompt.replace(/7\d{3}/, '7')).toBe(prompt);
});

it("puts every variation in its parent's group, apart from another prompt's", () => {
  const [first, second] = [SUM_PROMPT, CHOICE_PROMPT].map((prompt) =>
    buildVariationCases(generateVariations({ prompt })),
  );
  const groups = groupCases([...first, ...second]);
  expect(new Set(groups.slice(0, first.length)).size).toBe(1);
  expect(new Set(groups).size).toBe(2);
});

it('reconstructs both prompts from their diff', () => {
  const textArbitrary = fc.string({ unit: fc.constantFrom('ab', 'c', ' ', '\n', '?', 'é', '😀') });
  const property = fc.property(textArbitrary, textArbitrary, (first, second) => {
    const segments = diffPrompts(first, second);
    expect(segments.map((segment) => segment.first).join('')).toBe(first);
    expect(segments.map((segment) => segment.second).join('')).toBe(second);
  });
  fc.assert(property, RUN_OPTIONS);
});

it('merges adjacent changed words, and applies one change alone', () => {
  const segments = diffPrompts('Add two small numbers now', 'Add nine huge numbers today');
  const changes = segments.filter(isChangedSegment);
  expect(changes.map((change) => applyChange(segments, change))).toEqual([
    'Add nine huge numbers now',
    'Add two small numbers today',
  ]);
});
