import { expect, it } from 'vitest';
import { splitTask } from '../../src/core/prompts/task.ts';

const LONG_PREAMBLE = `You are a helpful assistant for a garden centre. ${'The shop opens at nine. '.repeat(70)}`;

it.each([
  ['Hi there! Could you please name a river? Thanks in advance.', 'name a river?'],
  ['Good morning, and thanks in advance. Name a river.', 'Name a river.'],
  ['Name a river, please.', 'Name a river'],
  ['You are a helpful assistant. Be brief. Name a river.', 'Name a river.'],
  ['You are an expert developer. Write a parser. Do not use regex.', 'Write a parser. Do not use regex.'],
  ['You are a tutor.\n\nQuestion: Name a river.', 'Name a river.'],
  [`${LONG_PREAMBLE}\n\nName a river.`, 'Name a river.'],
  [`${LONG_PREAMBLE}Name a river.`, 'Name a river.'],
  ['System: Be brief.\n\nUser: Name a lake.\n\nAssistant: Erie.\n\nUser: Name a river.', 'Name a river.'],
])('finds the task in case %#', (prompt, expected) => expect(splitTask(prompt).task).toBe(expected));

it.each([
  'Hello!',
  'Hello, world is printed by which command?',
  "When it's noon in Lima, what time is it in Rome?",
  'You are given an array of model numbers. Sort it.',
  'Translate "thank you" into Dutch.',
  'Can you freeze cooked rice?',
])('leaves %j whole', (prompt) => expect(splitTask(prompt)).toMatchObject({ task: prompt, context: '' }));

it('weights earlier turns above a system prompt', () => {
  const getWeight = (opening: string) => splitTask(`${opening}\nUser: And in French?`).contextWeight;
  expect(getWeight('User: Name a river.')).toBeGreaterThan(getWeight('System: Be brief.'));
});
