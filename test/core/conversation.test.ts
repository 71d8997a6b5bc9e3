import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatConversation, parseConversation, ROLES } from '../../src/core/prompts/conversation.ts';

it('reads labelled turns in any letter case', () => {
  expect(parseConversation('SYSTEM: Be brief.\nuser: What is 2 + 2?')).toEqual([
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'What is 2 + 2?' },
  ]);
});

it.each(['What is 2 + 2?', 'System: Ubuntu 24.04\nWhy does apt hang?', 'Fix this log:\nUser: bob'])(
  'reads %j as one user turn',
  (prompt) => expect(parseConversation(prompt)).toEqual([{ role: 'user', content: prompt }]),
);

it('parses what it formats, even when a turn holds labels', () => {
  const content = fc
    .array(fc.constantFrom('User:', 'system: ', '\\', '\n', '\n\n', ' ', 'a'), { maxLength: 8 })
    .map((parts) => parts.join('').trim());
  const earlier = fc.array(fc.record({ role: fc.constantFrom(...ROLES), content }), { maxLength: 3 });
  fc.assert(
    fc.property(earlier, content, (turns, last) => {
      const all = [...turns.map((turn) => ({ ...turn })), { role: 'user' as const, content: last }];
      expect(parseConversation(formatConversation(all))).toEqual(all);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
