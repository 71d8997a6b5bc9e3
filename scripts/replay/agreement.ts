import { writeFile } from 'node:fs/promises';
import { buildAgreementFeatures, MAX_OTHER_MODELS } from '../../src/core/grading/agreement.ts';
import {
  fitBayesianLogistic,
  predictDenseLogistic,
  type DenseExample,
} from '../../src/core/grading/bayesian-logistic.ts';
import { createSeededRandom, shuffleInPlace } from '../../src/core/math/random.ts';
import { computeMeanBy, groupBy } from '../../src/core/math/records.ts';
import { computeAuroc } from '../../src/core/metrics/auroc.ts';
import type { QuestionReader } from '../../src/engine/bank/questions.ts';
import type { PinnedFileReader } from '../../src/engine/datasets/source.ts';
import type { LeftOutPrediction } from './left-out-predictions.ts';
import { readMedMcqa, readMmlu, readMmluPro, readZeroEval } from './recorded-answers.ts';

const COEFFICIENTS_FILE = new URL('../../src/core/grading/agreement-coefficients.json', import.meta.url);
/** Each source gives the fit this many examples, so that the large sources do not dominate it. */
const EXAMPLES_PER_SOURCE = 10_000;

interface Question {
  source: string;
  prior: number;
  optionCount: number;
  attempts: { model: string; answer: string; failed: number }[];
}

async function loadQuestions(
  readBytes: PinnedFileReader,
  bank: QuestionReader,
  predictions: LeftOutPrediction[],
) {
  const byKey = new Map(predictions.map((row) => [`${row.source}/${bank.getById(row.id)?.key}`, row]));
  const questions = new Map<LeftOutPrediction, Question>();
  for (const read of [readMmluPro, readMmlu, readMedMcqa, readZeroEval]) {
    for await (const { source, key, model, answer, optionCount } of read(readBytes)) {
      const prediction = byKey.get(`${source}/${key}`);
      const failed = prediction?.outcomes.failed[prediction.outcomes.models.indexOf(model)];
      // As in the app, a response with no answer gets no probability and casts no vote.
      if (!prediction || failed === undefined || answer === undefined) continue;
      const question = questions.get(prediction) ?? {
        source,
        prior: prediction.score,
        optionCount,
        attempts: [],
      };
      questions.set(prediction, question);
      question.attempts.push({ model, answer, failed });
    }
  }
  return [...questions.values()];
}

type Attempt = Question['attempts'][number];

/** One example for each attempt, compared with the attempts that `selectOthers` picks from the rest. */
function buildExamples(questions: Question[], selectOthers: (others: Attempt[], model: string) => Attempt[]) {
  return questions.flatMap(({ attempts, prior, optionCount }) =>
    attempts.flatMap(({ model, answer, failed }) => {
      const others = selectOthers(
        attempts.filter((other) => other.model !== model),
        model,
      );
      if (others.length === 0) return [];
      const otherAnswers = others.map((other) => other.answer);
      return {
        model,
        prior,
        label: failed,
        features: buildAgreementFeatures({ answer, otherAnswers, optionCount }),
      };
    }),
  );
}

const fitCombiner = (examples: DenseExample[]) =>
  fitBayesianLogistic(
    examples,
    examples[0].features.map(() => ({ mean: 0, sd: 3 })),
  );

/** The mean of the per-model AUROCs, which differences in accuracy between models cannot raise. */
function computeMeanAuroc<Example extends { model: string; label: number }>(
  examples: Example[],
  getScore: (example: Example) => number,
) {
  const aurocs = [...groupBy(examples, ({ model }) => model).values()].flatMap(
    (rows) =>
      computeAuroc(
        rows.map(getScore),
        rows.map(({ label }) => label),
      ) ?? [],
  );
  return computeMeanBy(aurocs, Number);
}

/** Leave-one-source-out evaluation of the combiner. With `shouldWrite`, also fits it on every source and saves it. */
export async function replayAgreement(
  readBytes: PinnedFileReader,
  bank: QuestionReader,
  predictions: LeftOutPrediction[],
  shouldWrite: boolean,
) {
  const random = createSeededRandom(1);
  const sources = [...groupBy(await loadQuestions(readBytes, bank, predictions), ({ source }) => source)];
  const trainingSets = sources.map(([, questions]) => {
    const examples = Array.from({ length: 3 }, () =>
      buildExamples(questions, (others) =>
        shuffleInPlace(others, random).slice(0, 1 + Math.floor(random() * MAX_OTHER_MODELS)),
      ),
    );
    return shuffleInPlace(examples.flat(), random).slice(0, EXAMPLES_PER_SOURCE);
  });
  if (shouldWrite) {
    const coefficients = fitCombiner(trainingSets.flat()).map((value) => Number(value.toFixed(4)));
    await writeFile(COEFFICIENTS_FILE, `[${coefficients.join(', ')}]\n`);
  }

  return sources.map(([source, questions], sourceIndex) => {
    const coefficients = fitCombiner(trainingSets.toSpliced(sourceIndex, 1).flat());
    const predict = ({ features }: DenseExample) => predictDenseLogistic(coefficients, features);
    const examples = buildExamples(questions, (others) =>
      others.length < 3 ? [] : shuffleInPlace(others, random).slice(0, 3),
    );
    const weakestModels = [
      ...groupBy(
        questions.flatMap(({ attempts }) => attempts),
        ({ model }) => model,
      ),
    ]
      .sort(
        ([, a], [, b]) => computeMeanBy(b, ({ failed }) => failed) - computeMeanBy(a, ({ failed }) => failed),
      )
      .slice(0, 3)
      .map(([model]) => model);
    const weakestExamples = buildExamples(questions, (others, model) =>
      weakestModels.includes(model) ? [] : others.filter((other) => weakestModels.includes(other.model)),
    );
    const computeEce = (rows: DenseExample[]) =>
      [...groupBy(rows, (row) => Math.floor(10 * predict(row))).values()].reduce(
        (sum, bin) =>
          sum + (bin.length / rows.length) * Math.abs(computeMeanBy(bin, (row) => predict(row) - row.label)),
        0,
      );
    return {
      source,
      textAuroc: computeMeanAuroc(examples, ({ prior }) => prior),
      auroc: computeMeanAuroc(examples, predict),
      weakestThreeAuroc: computeMeanAuroc(weakestExamples, predict),
      ece: computeEce(examples),
      weakestThreeEce: computeEce(weakestExamples),
    };
  });
}
