import { DIMENSIONS } from '../../src/core/datasets/corpus.ts';
import { computeFailureProbability } from '../../src/core/irt/quadrature.ts';
import { fitRaschModel } from '../../src/core/irt/rasch.ts';
import { createSeededRandom, shuffleInPlace } from '../../src/core/math/random.ts';
import { formatPrompt } from '../../src/core/prompts/question.ts';
import { computeCorpusNeighborLists } from '../../src/engine/bank/cached-neighbor-lists.ts';
import { buildOutcomeTable } from '../../src/engine/bank/corpus.ts';
import { computeNormalizedMean } from '../../src/engine/encoders/embedder.ts';

export const ABILITIES = { a: -1.5, b: -1, c: -0.5, d: 0, e: 0, f: 0.5, g: 1, h: 1.5 };
const TOPIC_COUNT = 12;

/**
 * Synthetic questions whose latent difficulty is the sum of a topic effect, an effect of the word "tricky" and
 * Gaussian noise. Each of the `stemCount` stems appears in two rows with the same vector and latent difficulty,
 * so a split that separated them would leak labels. `shuffled` randomly permutes the latent difficulties across
 * stems.
 */
export async function createSyntheticCorpus(stemCount: number, { shuffled = false } = {}) {
  const random = createSeededRandom(5);
  const sampleNormal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const generateWord = () => Array.from({ length: 3 }, () => 'bcdfghjk'[Math.floor(8 * random())]).join('a');
  const centroids = Array.from({ length: TOPIC_COUNT }, () =>
    Float32Array.from({ length: DIMENSIONS }, sampleNormal),
  );
  const sampleTopicVector = (topic: number) =>
    computeNormalizedMean(centroids[topic].map((value) => value + sampleNormal()));
  const stems = Array.from({ length: stemCount }, (_, index) => {
    const [topic, isTricky] = [index % TOPIC_COUNT, random() < 0.3];
    const text = `Which ${isTricky ? 'tricky' : 'plain'} ${generateWord()} ${generateWord()} is ${generateWord()}?`;
    return {
      topic,
      text,
      vector: sampleTopicVector(topic),
      latentDifficulty: topic / 4 - 2.5 + 2 * Number(isTricky) + sampleNormal(),
    };
  });
  const latentDifficulties = stems.map((stem) => stem.latentDifficulty);
  if (shuffled) shuffleInPlace(latentDifficulties, random);

  const size = 2 * stemCount;
  const buildColumn = (getValue: (row: number) => number) =>
    Int32Array.from({ length: size }, (_, row) => getValue(row));
  const getRowVectors = (rows: Int32Array) =>
    Float32Array.from([...rows].flatMap((row) => [...stems[row >> 1].vector]));
  const outcomes = buildOutcomeTable(size, (row) =>
    Object.entries(ABILITIES).map(([model, ability]) => [
      model,
      Number(random() > computeFailureProbability(ability, latentDifficulties[row >> 1])),
    ]),
  );
  const source = buildColumn((row) => stems[row >> 1].topic % 2);
  const linking = fitRaschModel(outcomes, source);
  const stemOnlyRows = buildColumn((row) => row).filter((row) => row % 10 === 1);
  const corpus = {
    size,
    kind: new Array(size).fill('exam question'),
    ids: buildColumn((row) => row + 1),
    prompts: Array.from({ length: size }, (_, row) =>
      formatPrompt({
        text: stems[row >> 1].text,
        options: row % 2 ? [generateWord(), generateWord(), generateWord()] : [],
      }),
    ),
    vectors: getRowVectors(buildColumn((row) => row)),
    difficulty: linking.difficulty,
    group: buildColumn((row) => row >> 1),
    sources: ['even', 'odd'],
    source,
    domains: ['low', 'middle', 'high'],
    domain: buildColumn((row) => stems[row >> 1].topic >> 2),
    outcomes,
    stemOnly: { rows: stemOnlyRows, vectors: getRowVectors(stemOnlyRows) },
  };
  return {
    corpus,
    linking,
    lists: await computeCorpusNeighborLists(corpus, () => undefined),
    sampleTopicVector,
  };
}
