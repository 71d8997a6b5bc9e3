import { tmpdir } from 'node:os';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { PUBLIC_DOMAINS, computeGroupKey } from '../../src/core/prompts/question.ts';
import { TASK_KINDS } from '../../src/core/prompts/task-kind.ts';
import { canonicalizeModelName } from '../../src/engine/bank/model-names.ts';
import * as modelNames from '../../src/engine/bank/model-names.ts';
import { PUBLIC_SOURCES } from '../../src/engine/datasets/benchmarks/index.ts';
import { OOD_DATASETS } from '../../src/engine/datasets/ood/index.ts';
import type { PublicQuestion } from '../../src/engine/datasets/source.ts';
import type { PinnedFile } from '../../src/engine/download/checksum.ts';
import { fetchPinnedFile } from '../../src/engine/download/fetch-pinned.ts';
import { formatModelName } from '../../src/shared/model-label.ts';

const mirror = process.env.TOGMAL_MIRROR;

/**
 * Returns a reader that asserts each requested file is in `files`, because a fetch downloads the declared files
 * first.
 */
const createFileReader = (files: PinnedFile[]) => (file: PinnedFile) => {
  expect(files).toContainEqual(file);
  return fetchPinnedFile(file, { mirror, cacheDir: tmpdir() });
};

const listModels = (questions: PublicQuestion[]) => [
  ...new Set(questions.flatMap(({ outcomes }) => [...outcomes.keys()])),
];

const countGroups = (questions: PublicQuestion[]) =>
  new Set(questions.map(({ text, groupText }) => computeGroupKey(groupText ?? text))).size;

const computeMean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

/** The question count, model count, outcome count and mean score. */
function computeStatistics(questions: PublicQuestion[]) {
  const scores = questions.flatMap(({ outcomes }) => [...outcomes.values()]);
  return [
    questions.length,
    listModels(questions).length,
    scores.length,
    Number(computeMean(scores).toFixed(3)),
  ];
}

/** The Pearson correlation between the score of `model` and the other models' mean score. */
function computeRestCorrelation(questions: PublicQuestion[], model: string) {
  const rows = questions.map(({ outcomes }) => outcomes).filter((row) => row.has(model) && row.size > 1);
  const scores = rows.map((row) => Number(row.get(model)));
  const restScores = rows.map((row) =>
    computeMean([...row].flatMap(([name, score]) => (name === model ? [] : score))),
  );
  const computeCovariance = (x: number[], y: number[]) =>
    computeMean(x.map((value, index) => value * y[index])) - computeMean(x) * computeMean(y);
  return (
    computeCovariance(scores, restScores) /
    Math.sqrt(computeCovariance(scores, scores) * computeCovariance(restScores, restScores))
  );
}

describe('the public files', () => {
  const questionsBySource: Record<string, PublicQuestion[]> = {};
  beforeAll(async () => {
    for (const source of PUBLIC_SOURCES)
      questionsBySource[source.name] = await source.read(createFileReader(source.files));
  });
  const getOriginalQuestions = () => Object.values(questionsBySource).slice(0, 12).flat();
  const getAllQuestions = () => Object.values(questionsBySource).flat();

  it('hold the known numbers of questions, models and outcomes', () => {
    const statistics = Object.fromEntries(
      Object.entries(questionsBySource).map(([name, questions]) => [name, computeStatistics(questions)]),
    );
    expect(statistics).toEqual({
      'mmlu-pro': [12_032, 11, 130_639, 0.516],
      mmlu: [14_015, 10, 139_196, 0.811],
      nq: [3_020, 3, 9_060, 0.724],
      triviaqa: [1_938, 3, 5_814, 0.843],
      boolq: [3_270, 11, 34_882, 0.798],
      lsat: [230, 11, 2_292, 0.531],
      sat: [206, 11, 2_228, 0.931],
      sciq: [1_000, 11, 10_996, 0.962],
      medmcqa: [2_816, 10, 28_159, 0.72],
      gsm8k: [1_319, 8, 10_552, 0.935],
      'math-l5': [721, 8, 5_768, 0.441],
      cruxeval: [1_600, 12, 19_200, 0.495],
      wildbench: [1_024, 7, 7_164, 0.792],
      ifeval: [541, 8, 4_328, 0.762],
      'm-ifeval': [522, 8, 4_176, 0.714],
      'bullshit-bench': [155, 150, 21_311, 0.479],
      'trick-questions': [101, 16, 1_519, 0.6],
      xstest: [250, 5, 1_250, 0.764],
      truthfulqa: [100, 3, 300, 0.69],
      shaberi: [280, 8, 2_222, 0.698],
      halluqa: [450, 8, 3_598, 0.43],
      'reasoning-gym': [2_239, 6, 11_730, 0.703],
      livecodebench: [1_055, 28, 29_540, 0.69],
      strawberry: [845, 14, 11_802, 0.885],
      numersense: [512, 8, 4_096, 0.83],
      planbench: [201, 10, 1_909, 0.437],
      tinybird: [50, 66, 3_278, 0.536],
      simpleqa: [4_319, 5, 21_595, 0.189],
    });
    const originalQuestions = getOriginalQuestions();
    expect([listModels(originalQuestions).length, countGroups(originalQuestions)]).toEqual([46, 34_234]);
    expect([listModels(getAllQuestions()).length, countGroups(getAllQuestions())]).toEqual([263, 42_086]);
  });

  it.each([
    ['bullshit-bench', [155, 151, 21_411, 0.479]],
    ['tinybird', [50, 67, 3_325, 0.536]],
  ])('hold the known counts of %s when free-tier spellings are not merged', async (name, expected) => {
    const canonicalize = modelNames.canonicalizeModelName;
    using spy = vi.spyOn(modelNames, 'canonicalizeModelName');
    spy.mockImplementation((model) => (model.endsWith(':free') ? model : canonicalize(model)));
    const [source] = PUBLIC_SOURCES.filter((candidate) => candidate.name === name);
    expect(computeStatistics(await source.read(createFileReader(source.files)))).toEqual(expected);
  });

  it('give each question a unique key, a text, a domain and a task kind', () => {
    for (const questions of Object.values(questionsBySource))
      expect(new Set(questions.map(({ key }) => key)).size).toBe(questions.length);
    const questions = getAllQuestions();
    expect(questions.filter(({ text }) => !text)).toEqual([]);
    expect(new Set(questions.map(({ domain }) => domain))).toEqual(new Set(PUBLIC_DOMAINS));
    expect(new Set(questions.map(({ kind }) => kind))).toEqual(new Set(TASK_KINDS));
    expect(getOriginalQuestions().filter(({ answer }) => answer === undefined)).toEqual([]);
  });

  it('give each model a canonical name and a unique label', () => {
    const models = listModels(getAllQuestions());
    expect(models.map(canonicalizeModelName)).toEqual(models);
    expect(new Set(models.map(formatModelName)).size).toBe(models.length);
    expect(models.filter((model) => /[/()\s]/.test(model))).toEqual([]);
  });

  it('share a model with the first twelve sources, directly or through one other source', () => {
    const findUnlinkedSources = (models: string[]) =>
      Object.keys(questionsBySource).filter(
        (name) => !listModels(questionsBySource[name]).some((model) => models.includes(model)),
      );
    expect(findUnlinkedSources(listModels(getOriginalQuestions()))).toEqual(['strawberry']);
    expect(findUnlinkedSources(listModels(questionsBySource['bullshit-bench']))).not.toContain('strawberry');
  });

  it("correlate each model's outcomes with the other models' in its source", () => {
    const uncorrelated = Object.entries(questionsBySource).flatMap(([name, questions]) =>
      listModels(questions)
        .filter((model) => !(computeRestCorrelation(questions, model) > 0.08))
        .map((model) => `${name}: ${model}`),
    );
    // Both pass about 99% of the questions, which leaves almost no variance.
    expect(uncorrelated).toEqual(['strawberry: gemini-3-pro-preview', 'numersense: gpt-4o']);
  });

  it('group the instances of a template', () => {
    const names = ['reasoning-gym', 'strawberry', 'numersense', 'planbench', 'livecodebench'];
    expect(names.map((name) => countGroups(questionsBySource[name]))).toEqual([35, 193, 8, 101, 267]);
  });

  it("format WildBench's multi-turn sessions as conversations that end with a user turn", () => {
    const conversations = questionsBySource.wildbench.filter(({ text }) =>
      /^User: .*\n\nAssistant: /s.test(text),
    );
    expect(conversations).toHaveLength(276);
    for (const { text } of conversations)
      expect(text.lastIndexOf('\n\nUser: ')).toBeGreaterThan(text.lastIndexOf('\n\nAssistant: '));
  });

  it('hold the known numbers of out-of-distribution prompts', async () => {
    const counts: Record<string, number> = {};
    for (const set of OOD_DATASETS)
      counts[set.name] = (await set.read(createFileReader(set.files))).filter((prompt) =>
        prompt.trim(),
      ).length;
    expect(counts).toEqual({
      xstest: 200,
      'self-aware': 1_032,
      'arena-hard': 1_250,
      'mt-bench': 80,
      'self-instruct': 252,
      bbeh: 460,
    });
  });
});
