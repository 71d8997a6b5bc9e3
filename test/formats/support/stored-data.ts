// Reads a home through the engine's operations. The released code recorded its expected values with these functions.

const SCORED_PROMPTS = [
  { prompt: 'What is the capital of Peru?' },
  { prompt: 'What is the longest river of Bhutan?' },
  { prompt: 'How many primes divide 30030?', domain: 'math' },
  { prompt: 'Invoice 9001 from Brindle & Daughters is 44 days overdue. Which late fee applies?' },
  { prompt: 'Explain how to tie a figure-eight knot with one hand.', model: 'island-3b' },
  { prompt: 'Compose a sea shanty about a spreadsheet.', model: 'house-7b' },
];

const compareNames = (first: string, second: string) => first.localeCompare(second, 'en');

const getQuestions = (engine, ids: number[]) =>
  Promise.all(ids.map((id) => engine.call('bank.question', { id })));

/** The stored rows of the bank, without any value that a refit derives from the predictor. */
export async function readBankRows(engine, ids: number[]) {
  const { kind, questions, outcomes, models, sources, abilities } = await engine.call('bank.info', {});
  return {
    kind,
    counts: { questions, outcomes, models },
    sources: sources.map(({ name, layer, questions }) => ({ name, layer, questions })),
    userModels: abilities
      .filter(({ layer }) => layer === 'own')
      .map(({ name, resembles }) => ({ name, resembles }))
      .sort((first, second) => compareNames(first.name, second.name)),
    questions: (await getQuestions(engine, ids)).map((question) => ({
      ...question,
      difficulty: undefined,
      outcomes: question.outcomes.toSorted((first, second) => compareNames(first.model, second.model)),
    })),
  };
}

/** The fitted values: each question's difficulty and each user model's ability. */
export async function readFittedValues(engine, ids: number[]) {
  const { abilities } = await engine.call('bank.info', {});
  return {
    difficulties: (await getQuestions(engine, ids)).map(({ difficulty }) => difficulty),
    abilities: Object.fromEntries(
      abilities.filter(({ layer }) => layer === 'own').map(({ name, ability }) => [name, ability]),
    ),
  };
}

/** The scores of `SCORED_PROMPTS` under the default preset. A large `k` limits the effect of one swapped neighbor. */
export async function computeScores(engine) {
  const scores = {};
  for (const request of SCORED_PROMPTS) {
    const assessment = await engine.call('assess', { ...request, preset: 'Default', parameters: { k: 25 } });
    const { baseline, adaptive, calibrated, verdict, similarity } = assessment;
    scores[request.prompt] = {
      baseline: baseline.score,
      adaptive: adaptive.score,
      // In release 0.1.0, only the verdict included stored outcomes, and only the calibrated score had no penalty.
      ...(verdict.outcomes
        ? { verdict: verdict.score }
        : { calibrated: calibrated.score, low: calibrated.low, high: calibrated.high }),
      maxSimilarity: similarity.max,
    };
  }
  return scores;
}

/** Every workspace document that a backup holds, which is all but the history. */
export async function readDocuments(engine) {
  const getEach = (items, operation: string, input = {}) =>
    Promise.all(items.map(({ id }) => engine.call(operation, { id, ...input })));
  const { suites, open } = await engine.call('suites.list', {});
  const allSuites = await Promise.all(suites.map(({ name }) => engine.call('suites.named', { name })));
  const { presets, active, pinned } = await engine.call('presets.list', {});
  const runs = await engine.call('runs.list', {});
  return {
    suites: allSuites.filter(({ about }) => about === undefined),
    openSuite: open.id,
    // Without an id, the operation resolves the user's last suite; with no cases, it changes nothing.
    lastUserSuite: (await engine.call('suites.addCases', { cases: [] })).id,
    presets: presets.filter(({ name }) => name !== 'Default'),
    activePreset: active.name,
    pinnedPreset: pinned.name,
    runs: await getEach(runs, 'runs.get'),
    predictions: await getEach(runs, 'runs.questions', { limit: 1000 }),
    stemOnlyPredictions: await getEach(runs, 'runs.questions', {
      selection: { kind: 'options removed', name: 'multiple choice' },
    }),
    oodRun: await engine.call('ood.latest', {}),
    searches: await getEach(await engine.call('searches.list', {}), 'searches.get'),
    workbench: await engine.call('workbench.get', {}),
  };
}
