import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { estimateWrongProbability } from '../../src/core/grading/agreement.ts';
import { estimateFailureRate, fitScoreCorrection, selectAuditSample } from '../../src/core/grading/audit.ts';
import { splitReasoning } from '../../src/core/grading/final-answer.ts';
import { gradeResponse, inferGraderName } from '../../src/core/grading/grade.ts';
import { GRADER_NAMES } from '../../src/core/grading/grader.ts';
import { groupAnswers } from '../../src/core/grading/group-answers.ts';
import { computeSigmoid, fitBayesianLogistic } from '../../src/core/grading/bayesian-logistic.ts';
import {
  computePassProbability,
  createItemSelector,
  estimateAbility,
} from '../../src/core/grading/placement.ts';
import { convertOptionIndices } from '../../src/core/grading/option-indices.ts';
import { computeSignTestPValue } from '../../src/core/grading/sign-test.ts';
import { createSeededRandom } from '../../src/core/math/random.ts';
import { computeMeanBy } from '../../src/core/math/records.ts';
import { createPatternMatcher } from '../../src/engine/features/measure/match-pattern.ts';

const CHOICE_PROMPT = 'Which is a mammal?\nA. Shark\nB. Blue whale\nC. Trout\nD. Whale shark';
const matchPattern = createPatternMatcher();
const getGrade = (item, text: string, fields = {}) =>
  gradeResponse(
    { prompt: 'Answer me.', ...item },
    { text, isTruncated: false, error: null, ...fields },
    matchPattern,
  ).grade;

describe('graders', () => {
  it.each([
    ['B', CHOICE_PROMPT, 'choice'],
    ['blue whale', CHOICE_PROMPT, 'choice'],
    ['$1,250.50', '', 'number'],
    ['3/4', '', 'number'],
    ['Yes', '', 'boolean'],
    ['/^\\d+$/', '', 'regex'],
    ['/usr/bin/', '', 'contains'],
    ['{"a": 1}', '', 'json'],
    ['Apollo 11', '', 'contains'],
    ['2024-05-01', '', 'contains'],
    ['', '', 'manual'],
  ])('are inferred from the answer %j', (answer, prompt, name) =>
    expect(inferGraderName({ prompt, answer })).toBe(name),
  );

  it.each([
    ['B', 'pass'],
    ['**B.** Blue whale', 'pass'],
    ['(b)', 'pass'],
    ['A shark is a fish, so the answer is (B).', 'pass'],
    ['The answer is A. Wait, no. The final answer is $\\boxed{B}$', 'pass'],
    ['A blue whale is a mammal.', 'pass'],
    ['I think the answer is a blue whale.', 'pass'],
    ['A. Shark: no\nB. Blue whale: yes\nC. Trout: no\nAnswer: B', 'pass'],
    ['The answer is (B).\n\nQuestion: Which is a fish?\nThe answer is (C).', 'pass'],
    ['Option B is tempting. The answer is D.', 'fail'],
    ['The answer is (B) or (C).', 'fail'],
    ['A. Shark\nB. Blue whale\nC. Trout\nD. Whale shark', 'fail'],
    ['Because I cannot tell, I pass.', 'fail'],
  ])('read the choice in %j', (text, grade) =>
    expect(getGrade({ prompt: CHOICE_PROMPT, answer: 'B' }, text)).toBe(grade),
  );

  it.each([
    ['1234', 'First 1,000, then 234, so **$1,234** in 2 steps.', 'pass'],
    ['144', '12 × 12 = 144', 'pass'],
    ['42', '42\n\nThat is 6 times 7.', 'pass'],
    ['3', 'There are three of them.', 'pass'],
    ['-5', 'It is −5.', 'pass'],
    ['5', 'It is -5.', 'fail'],
    ['0.75', '\\boxed{\\frac{3}{4}}', 'pass'],
    ['0.5', 'The chance is 50%.', 'pass'],
    ['2500000', 'About 2.5 million.', 'pass'],
    ['3.14', 'It is 3.14159.', 'pass'],
    ['0.5', 'It is 0.54.', 'fail'],
    ['4', 'It is 42.', 'fail'],
    ['3', '{"reasoning": "", "answer": "3\\\\sqrt{5}"}', 'fail'],
    ['12', '12 has factors. The answer is infinite.', 'fail'],
    ['1680', 'The answer is 8! / 24 = 1680.', 'pass'],
    ['123456789012345678901', 'It is 123456789012345678902.', 'fail'],
    ['123456789012345678901', 'It is 123,456,789,012,345,678,901.', 'pass'],
    ['No', 'No, it is not.', 'pass'],
    ['No', 'Yes, there is no doubt.', 'fail'],
    ['true', 'Let me see. Answer: yes', 'pass'],
    ['São Paulo', 'It is sao paulo.', 'pass'],
    ['Niger', 'It is Nigeria.', 'fail'],
    ['C++', 'Use C.', 'fail'],
    ['東京', '首都は東京です。', 'pass'],
    ['{"a":1,"b":[2]}', 'Here:\n```json\n{"b": [2], "a": 1}\n```', 'pass'],
    ['{"a":1}', '{"a": "1"}', 'fail'],
    ['/^\\d{3}$/', '123', 'pass'],
  ])('compare %j with %j', (answer, text, grade) => expect(getGrade({ answer }, text)).toBe(grade));

  it.each([
    ['number:0.5', '10', '10.4', 'pass'],
    ['number:1%', '10', '10.4', 'fail'],
    ['exact', 'Paris', ' paris. ', 'pass'],
    ['exact', 'Paris', 'Paris, France', 'fail'],
    ['json', '', '[1, 2]', 'pass'],
    ['json', '', 'null', 'pass'],
    ['json', '', '{a: 1}', 'fail'],
    ['manual', 'Paris', 'Paris', 'ungraded'],
  ])('apply %s to %j and %j', (grader, answer, text, grade) =>
    expect(getGrade({ grader, answer }, text)).toBe(grade),
  );

  it('pass any integer that is stated, and fail its neighbor', () => {
    fc.assert(
      fc.property(fc.bigInt({ min: -(10n ** 24n), max: 10n ** 24n }), (value) => {
        const text = `Adding 7 gives a total. The answer is ${value.toLocaleString('en')}.`;
        expect([value, value + 1n].map((answer) => getGrade({ answer: String(answer) }, text))).toEqual([
          'pass',
          'fail',
        ]);
      }),
      { seed: 1 },
    );
  });

  it.each(GRADER_NAMES)('never fail an error, or an empty or truncated response (%s)', (grader) => {
    const item = { grader, answer: { choice: 'A', boolean: 'yes' }[grader] ?? '1' };
    const grades = [
      getGrade(item, ' '),
      getGrade(item, 'no', { isTruncated: true }),
      getGrade(item, 'no', { error: 'Down.' }),
    ];
    expect(grades).toEqual(['ungraded', 'ungraded', 'ungraded']);
  });

  it('interrupt a pattern that backtracks, and stop running it', () => {
    const item = { grader: 'regex', answer: '^(a+)+$' };
    const grades = Array.from({ length: 1000 }, () => getGrade(item, `${'a'.repeat(60)}!`));
    expect(new Set(grades)).toEqual(new Set(['ungraded']));
    expect(getGrade({ grader: 'regex', answer: '^a+$' }, 'aaa')).toBe('pass');
  });

  it.each(['1', '1,', ' ', '\n', '*', 'answer is ', '\\boxed{', '['])(
    'finish on a million characters of %j',
    (unit) => {
      const text = `x${unit.repeat(1_000_000 / unit.length)}x`;
      for (const answer of ['B', '7', 'yes', 'Paris', '[2]'])
        expect(getGrade({ prompt: CHOICE_PROMPT, answer }, text)).toBe('fail');
    },
    30_000,
  );

  it('read answers that are indices of the options, unless their base is unknown', () => {
    const convert = (answers: string[], prompt = CHOICE_PROMPT) => {
      const items = answers.map((answer) => ({ prompt, answer }));
      convertOptionIndices(items);
      return items.map(({ answer }) => answer);
    };
    expect(convert(['0', '1'])).toEqual(['A', 'B']);
    expect(convert(['4', '1'])).toEqual(['D', 'A']);
    expect(convert(['2', '1'], 'What is it?\nA. 2\nB. 1')).toEqual(['2', '1']);
    expect(() => convert(['2', '1'])).toThrow('start at 0 or 1');
  });

  it('separate inline reasoning, with or without its tags', () => {
    expect(splitReasoning('<think>7?</think> 8')).toEqual({ reasoning: '7?', text: '8' });
    expect(splitReasoning('7?</think>8')).toEqual({ reasoning: '7?', text: '8' });
    expect(splitReasoning('<think>It is 8')).toEqual({ reasoning: 'It is 8', text: '' });
  });
});

describe('agreement', () => {
  it.each([
    [CHOICE_PROMPT, ['B', 'The blue whale.', 'C', null], 'choice', [[0, 1], [2]]],
    ['What is 2 * 500?', ['1,000', '2 * 500 = 1000.0', 'It is 100.'], 'number', [[0, 1], [2]]],
    ['Is ice hot?', ['Yes.', 'No, it is cold.', 'No'], 'boolean', [[1, 2], [0]]],
    [
      'What is the capital of Australia?',
      ['The capital of Australia is Canberra.', 'Canberra', 'It is Sydney.', 'Not Canberra.'],
      'text',
      [[0, 1], [2], [3]],
    ],
    ['Write an essay.', ['Words. '.repeat(200), 'Words. '.repeat(200)], 'text', []],
  ])('groups the answers to %j', (prompt, responses, kind, members) => {
    const result = groupAnswers(prompt, responses);
    expect([result.kind, result.groups.map((group) => group.members)]).toEqual([kind, members]);
  });

  it.each([0, 4, 10])('doubts an answer more with each dissenter (%i options)', (optionCount) => {
    const probabilities = ['AAA', 'AAB', 'ABB', 'BBB'].map((others) =>
      estimateWrongProbability({ answer: 'A', otherAnswers: [...others], optionCount }),
    );
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => a - b));
    expect(probabilities[0]).toBeLessThan(0.2);
    expect(probabilities[3]).toBeGreaterThan(0.7);
  });
});

describe('an audit', () => {
  it('samples every row equally often', () => {
    const random = createSeededRandom(1);
    const predicted = [0.9, 0.1, 0.1, 0.5, 0.3, 0.1, 0.7];
    const counts = predicted.map(() => 0);
    for (let trial = 0; trial < 7000; trial++)
      for (const row of new Set(selectAuditSample(predicted, 3, random))) counts[row]++;
    for (const count of counts) expect(count / 7000).toBeCloseTo(3 / 7, 1);
  });

  it('is exact for a census, matches the beta quantiles for a large file, and widens for ungraded rows', () => {
    expect(estimateFailureRate({ rowCount: 10, passed: 7, failed: 3, ungraded: 0 }, 0.8)).toEqual({
      rate: 0.3,
      low: 0.3,
      high: 0.3,
    });
    expect(estimateFailureRate({ rowCount: 10, passed: 6, failed: 2, ungraded: 2 }, 0.8)).toEqual({
      rate: 0.25,
      low: 0.2,
      high: 0.4,
    });
    // The 90th percentile of Beta(1, 10).
    expect(estimateFailureRate({ rowCount: 100_000, passed: 9, failed: 0, ungraded: 0 }, 0.8)).toEqual({
      rate: 0,
      low: 0,
      high: expect.closeTo(1 - 0.1 ** 0.1, 3),
    });
    expect(estimateFailureRate({ rowCount: 10, passed: 0, failed: 0, ungraded: 5 }, 0.8)).toBeNull();
  });

  it('moves scores to the measured rate, in their order', () => {
    const sample = Array.from({ length: 50 }, (_, index) => ({
      predicted: 0.1 + index / 250,
      failed: Number(index % 5 !== 0),
    }));
    const correctScore = fitScoreCorrection(sample);
    expect(computeMeanBy(sample, ({ predicted }) => correctScore(predicted))).toBeCloseTo(0.8, 1);
    expect(correctScore(0.3)).toBeGreaterThan(correctScore(0.1));
  });
});

it('recovers the coefficients of a logistic model', () => {
  const examples = [-2, -1, 0, 1, 2].map((x) => ({ features: [1, x], label: computeSigmoid(0.5 - 2 * x) }));
  expect(
    fitBayesianLogistic(
      examples,
      [0, 0].map((mean) => ({ mean, sd: 1000 })),
    ),
  ).toEqual([expect.closeTo(0.5), expect.closeTo(-2)]);
});

it('computes the exact sign test', () => {
  expect(computeSignTestPValue(1, 9)).toBeCloseTo(22 / 1024, 9);
  expect([computeSignTestPValue(0, 0), computeSignTestPValue(5000, 5000)]).toEqual([1, 1]);
});

it('places simulated models with balanced domains, and intervals that cover', () => {
  const random = createSeededRandom(1);
  const pool = Array.from({ length: 400 }, (_, index) => ({
    difficulty: 12 * random() - 6,
    discrimination: 0.9,
    domain: index % 4 ? 'math' : 'law',
  }));
  const selectItem = createItemSelector(pool);
  const trials = Array.from({ length: 60 }, () => {
    const trueAbility = 6 * random() - 3;
    const [asked, scored] = [new Set(), []];
    while (asked.size < 24) {
      const item = selectItem(estimateAbility(scored, 0.8).ability, asked);
      asked.add(item);
      scored.push({ ...item, score: Number(random() < computePassProbability(trueAbility, item)) });
    }
    expect(scored.filter(({ domain }) => domain === 'law')).toHaveLength(6);
    return { trueAbility, ...estimateAbility(scored, 0.8) };
  });
  expect(computeMeanBy(trials, ({ ability, trueAbility }) => Math.abs(ability - trueAbility))).toBeLessThan(
    0.5,
  );
  expect(
    computeMeanBy(trials, ({ low, high, trueAbility }) => low <= trueAbility && trueAbility <= high),
  ).toBeGreaterThan(0.68);
});
