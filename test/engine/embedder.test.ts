import { expect, it, onTestFinished } from 'vitest';
import { getVector } from '../../src/core/datasets/corpus.ts';
import { Embeddings } from '../../src/engine/encoders/embeddings.ts';
import { resolvePaths } from '../../src/engine/runtime/paths.ts';

const embeddings = new Embeddings(resolvePaths({}).modelCache, () => undefined);
const embedText = async (text: string) => (await embeddings.embed(text)).vector;
const computeCosine = (a: Float32Array, b: Float32Array) =>
  a.reduce((sum, value, index) => sum + value * b[index], 0);

it('gives unit vectors with a high cosine similarity for related texts', async () => {
  const [cat, kitten, tax] = await Promise.all(
    ['The cat sleeps.', 'A kitten is napping.', 'Corporate tax law'].map(embedText),
  );
  expect(computeCosine(cat, cat)).toBeCloseTo(1);
  expect(computeCosine(cat, kitten)).toBeGreaterThan(0.5);
  expect(computeCosine(cat, tax)).toBeLessThan(0.2);
});

it('truncates after 254 word pieces, sets the truncated flag, and keeps the closing token', async () => {
  const [atLimit, overLimit, farOverLimit] = await Promise.all(
    [254, 255, 20_000].map((wordCount) => embeddings.embed('cat '.repeat(wordCount))),
  );
  expect([atLimit.truncated, overLimit.truncated, farOverLimit.truncated]).toEqual([false, true, true]);
  expect(overLimit.vector).toEqual(atLimit.vector);
  expect(farOverLimit.vector).toEqual(atLimit.vector);
});

it('reads words that follow a long run of whitespace', async () => {
  expect(await embedText(`cat${' '.repeat(10_000)}dog`)).toEqual(await embedText('cat dog'));
});

it('gives a text the same vector individually and in a batch on worker processes', async () => {
  onTestFinished(() => embeddings.closePool());
  const texts = Array.from(
    { length: 230 },
    (_, index) => `Question ${index}${' and more'.repeat(index % 5)}`,
  );
  const vectors = await embeddings.embedAll(texts);
  for (const index of [0, 17, 229])
    expect([...getVector(vectors, index)]).toEqual([...(await embedText(texts[index]))]);
});

it('reads the end of a text past the token limit', async () => {
  const [cats, taxes] = await Promise.all(
    ['cats ', 'taxes '].map((word) => embedText('and so on '.repeat(500) + word.repeat(60))),
  );
  expect(computeCosine(cats, taxes)).toBeLessThan(0.9);
});

it('leads with the last user turn, and keeps the earlier ones as context', async () => {
  const [alone, afterSystem] = await Promise.all(
    ['What is 2 + 2?', `System: ${'Advise on gardens. '.repeat(90)}\nUser: What is 2 + 2?`].map(embedText),
  );
  expect(computeCosine(alone, afterSystem)).toBeGreaterThan(0.98);
  expect(afterSystem).not.toEqual(alone);
});
