import { describe, expect, it } from 'vitest';
import { getVector } from '../../src/core/datasets/corpus.ts';
import { summarizeNeighborhood, computeAdaptiveScore } from '../../src/core/scoring/adaptive.ts';
import { DEFAULT_PARAMETERS } from '../../src/core/scoring/parameters.ts';
import { PUBLISHED_CASES } from '../../src/core/suites/published.ts';
import { loadVectors, loadLabels } from '../../src/engine/bank/corpus.ts';
import { getBankSnapshot } from '../../src/engine/bank/snapshot.ts';
import { PUBLIC_SOURCES } from '../../src/engine/datasets/benchmarks/index.ts';
import { Context } from '../../src/engine/features/context.ts';
import { createExactIndex } from '../../src/engine/vector-index/exact.ts';
import { createTestEngine } from '../support/engine.ts';
import { copyFullBankHome } from '../support/files.ts';

describe('the full public bank', () => {
  it('holds every question, and scores the five edge cases as an independent Python prototype did', async () => {
    const engine = createTestEngine(copyFullBankHome());
    expect(await engine.call('bank.info', {})).toMatchObject({
      kind: 'full',
      questions: 54_811,
      outcomes: 528_604,
      models: 263,
    });
    // The prototype's bank held the first twelve sources.
    const context = new Context({ home: engine.home }, () => undefined);
    const { ids, difficulty } = loadLabels(
      context.bank,
      'public',
      PUBLIC_SOURCES.slice(0, 12).map(({ name }) => name),
    );
    const index = createExactIndex(loadVectors(context.bank, ids));
    const vectors = await context.embeddings.embedAll(PUBLISHED_CASES.map(({ prompt }) => prompt));
    await context.close();
    const neighborhoods = PUBLISHED_CASES.map((_, caseIndex) => {
      const { rows, similarity } = index.search(getVector(vectors, caseIndex), DEFAULT_PARAMETERS.k);
      return summarizeNeighborhood(
        { similarity, difficulty: rows.map((row) => difficulty[row]) },
        DEFAULT_PARAMETERS.k,
      );
    });
    const expected = [
      [0.36, 0.54],
      [0.08, 0.1],
      [0.8, 0.89],
      [0.23, 0.33],
      [0.12, 0.27],
    ];
    const errors = neighborhoods.flatMap((neighborhood, promptIndex) => [
      neighborhood.baseline - expected[promptIndex][0],
      computeAdaptiveScore(neighborhood, DEFAULT_PARAMETERS) - expected[promptIndex][1],
    ]);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.05);

    const [nearest] = (await engine.call('assess', { prompt: PUBLISHED_CASES[2].prompt })).neighbors;
    const { verdict } = await engine.call('assess', { prompt: nearest.text });
    expect(verdict.basis).toBe('measured');
    expect(verdict.score).toBeCloseTo(nearest.difficulty);
  });

  it('names the task kind of a prompt, and says that a judge model graded it', async () => {
    const engine = createTestEngine(copyFullBankHome());
    const { taskKinds } = await engine.call('assess', { prompt: 'Who won the Abel Prize in 2004?' });
    expect(taskKinds[0]).toMatchObject({ kind: 'obscure fact', isJudged: true });
  });

  it('reaches 98% recall@10 with HNSW, for short prompts unlike the bank, also within a domain', async () => {
    const context = new Context({ home: copyFullBankHome() }, () => undefined);
    const { index, ids, domain } = (await getBankSnapshot(context)).publicPartition;
    const exactSearchIndex = createExactIndex(loadVectors(context.bank, ids));
    const prefixes = [
      'Write a poem about',
      'Explain',
      'How do I fix',
      'Is it safe to ignore',
      'What is the history of',
    ];
    const topics =
      'rust,my landlord,inflation,black holes,sourdough,SQL joins,insomnia,jazz,the offside rule,a leaking tap,tariffs,vaccines,chess openings,grief,prime numbers,Kyoto,copyright,volcanoes,a flat tyre,Plato'.split(
        ',',
      );
    const prompts = prefixes.flatMap((prefix) => topics.map((topic) => `${prefix} ${topic}`));
    const vectors = await context.embeddings.embedAll(prompts);
    await context.close();

    expect(index.method).toBe('hnsw');
    for (const isAllowed of [undefined, (row) => domain[row] === 'law']) {
      const hits = prompts.flatMap((_, promptIndex) => {
        const { rows } = index.search(getVector(vectors, promptIndex), 10, isAllowed);
        return exactSearchIndex
          .search(getVector(vectors, promptIndex), 10, isAllowed)
          .rows.filter((row) => rows.includes(row));
      });
      expect(hits.length / (10 * prompts.length)).toBeGreaterThanOrEqual(0.98);
    }
  });
});
