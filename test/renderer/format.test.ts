import { describe, expect, it } from 'vitest';
import {
  buildFileName,
  formatChange,
  formatCount,
  formatPercent,
  formatScore,
} from '../../src/renderer/text/format.ts';

describe('number formatting', () => {
  it('gives no sign to a change that rounds to zero', () => {
    expect([-0.004, 0.004, 0.126, -0.126].map((value) => formatChange(value))).toEqual([
      '0.00',
      '0.00',
      '+0.13',
      '−0.13',
    ]);
  });

  it('says that a missing metric is not defined', () => {
    expect([formatScore(null), formatPercent(null)]).toEqual(['not defined', 'not defined']);
  });

  it('counts with separators and the right plural', () => {
    expect([formatCount(1, 'question'), formatCount(42167, 'question')]).toEqual([
      '1 question',
      '42,167 questions',
    ]);
  });
});

describe('file names', () => {
  it('keeps only the words of a title, in any script', () => {
    expect(buildFileName('../Résumé: <b>テスト</b>', 'csv')).toBe('résumé-b-テスト-b.csv');
  });
});
