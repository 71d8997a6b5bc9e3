import { expect, it } from 'vitest';
import { formatModelName } from '../../src/shared/model-label.ts';

it.each([
  ['gpt-4o-mini', 'GPT-4o mini'],
  ['claude-3-5-sonnet', 'Claude 3.5 Sonnet'],
  ['claude-3-5-sonnet-20240620', 'Claude 3.5 Sonnet (2024-06-20)'],
  ['meta-llama-3.1-70b-instruct', 'Llama 3.1 70B Instruct'],
  ['mistralai_mixtral-8x22b', 'Mixtral 8x22B'],
  ['google_text-unicorn@001', 'Text Unicorn (001)'],
  ['qwen3-235b-a22b', 'Qwen3 235B A22B'],
  ['deepseek-r1-0528', 'DeepSeek R1 (0528)'],
  ['o4-mini-high', 'o4-mini (high)'],
  ['devstral-medium', 'Devstral Medium'],
  ['acme/tuned-7b', 'Acme/Tuned 7B'],
  ['llama3.2:3b', 'Llama3.2 3B'],
])('formats %s as %s', (name, expected) => {
  expect(formatModelName(name)).toBe(expected);
});
