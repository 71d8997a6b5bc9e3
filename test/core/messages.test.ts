import { expect, it } from 'vitest';
import { composePrompt, parseMessagesJson } from '../../src/core/prompts/messages.ts';

const MESSAGES = [
  { role: 'developer', content: 'Be brief.' },
  { role: 'user', content: [{ type: 'text', text: 'Why?' }] },
];
const TEXT = 'System: Be brief.\n\nUser: Why?';

it.each([
  { system: 'Be brief.', prompt: 'Why?' },
  { messages: MESSAGES },
  {
    messages: [
      ...MESSAGES,
      { role: 'assistant', content: null },
      { role: 'tool', content: '1' },
      { role: 'assistant', content: 'So.' },
    ],
  },
  { messages: MESSAGES.slice(0, 1), prompt: 'Why?' },
  { prompt: JSON.stringify(MESSAGES) },
  { prompt: JSON.stringify({ model: 'any', system: 'Be brief.', messages: MESSAGES.slice(1) }) },
  { system: 'Be brief.', prompt: 'User: Why?' },
])('gives one text for every way to write a conversation (%#)', (parts) => {
  expect(composePrompt(parts)).toBe(TEXT);
});

it.each([' Why? ', '[1, 2]', '{"messages": 3}', '[{"role": "user"', '[{"role": "system", "content": "a"}]'])(
  'leaves %j as it is',
  (prompt) =>
    expect([parseMessagesJson(prompt), composePrompt({ prompt, system: '' })]).toEqual([null, prompt]),
);

it('refuses a conversation without a user turn', () => {
  expect(() => composePrompt({ system: 'Be brief.' })).toThrow('no user turn');
});
