import { expect, it } from 'vitest';
import { canonicalizeModelName } from '../../src/engine/bank/model-names.ts';
import { groupNearDuplicates } from '../../src/engine/datasets/benchmarks/near-duplicates.ts';
import { isCorrectResponse } from '../../src/engine/datasets/benchmarks/zero-eval.ts';
import type { PublicQuestion } from '../../src/engine/datasets/source.ts';

it.each([
  ['{"reasoning": "3 apples", "answer": "$1,250"}', '# 1250', true],
  ['{"answer": "3"} No, wait. {"answer": 4}', '4', true],
  ['{"answer": "6/3"}', '2', true],
  ['{"answer": "-2"}', '2', false],
  ['It is 2.', '2', false],
])('grades the reply %s against %s as %s', (reply, answer, isCorrect) => {
  expect(isCorrectResponse(reply, answer)).toBe(isCorrect);
});

it.each([
  ['openai/gpt-4o-2024-08-06', 'gpt-4o'],
  [' GPT 4o. ', 'gpt-4o'],
  ['hf/meta-llama/Llama-3.1-8B-Instruct', 'meta-llama-3.1-8b-instruct'],
  ['anthropic/claude-3.5-sonnet', 'claude-3-5-sonnet'],
  ['claude-3-5-sonnet-20240620', 'claude-3-5-sonnet-20240620'],
  ['nvidia/nemotron-nano-9b-v2:free', 'nemotron-nano-9b-v2'],
  ['Acme/Tuned-7B', 'acme/tuned-7b'],
])('canonicalizes "%s" to %s', (name, canonical) => {
  expect(canonicalizeModelName(name)).toBe(canonical);
});

it('groups near-duplicates transitively, including texts without word separators', () => {
  const texts = [
    'a b c d e',
    'x y z',
    'c d e f g',
    'a b c d e f g',
    '今天北京的天气好吗',
    '今天北京的天气冷吗',
    '?',
    '!',
  ];
  const groups = groupNearDuplicates(texts.map((text) => ({ text }) as PublicQuestion));
  expect(groups.map(({ groupText }) => texts.indexOf(String(groupText)))).toEqual([0, 1, 0, 0, 4, 4, 6, 7]);
});
