import { expect, it } from 'vitest';
import { normalizeUnicode } from '../../src/core/prompts/unicode.ts';

it('normalizes ordinary text exactly as String.normalize does', () => {
  const text = 'Vie\u0302\u0323t \u1112\u1161\u11ab ﬁ ｶﾞ '.repeat(200);
  for (const form of ['NFC', 'NFKC'] as const)
    expect(normalizeUnicode(text, form)).toBe(text.normalize(form));
});
