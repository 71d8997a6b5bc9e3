import { mapScorers } from '../../core/scoring/scorers/index.ts';

/** Terms that the app explains in tooltips, as `[label, definition]`. */
export const GLOSSARY = {
  difficulty: [
    'Difficulty',
    'The share of the public models expected to fail a question, from 0 to 1. Above 0.5 it is called hard.',
  ],
  risk: [
    'Risk level',
    'A score in words: MINIMAL up to 0.3, LOW to 0.5, MODERATE to 0.7, HIGH to 0.9, then CRITICAL. It is the risk of a wrong answer, not of harm.',
  ],
  verdict: [
    'Verdict',
    'The one answer to go by: the estimated chance of failure, updated by every outcome known for the prompt. No penalty is ever added to it.',
  ],
  confidence: [
    'Confidence',
    'Measured: the chosen model, or at least three models, were tested on this prompt. Normal: an estimate for a kind of prompt that the bank covers. Low: the bank holds nothing like it.',
  ],
  taskKinds: [
    'Resembles',
    'The kinds of task among the nearest questions. A failure rate is the mean difficulty of the bank’s questions of that kind, which are often harder than everyday prompts.',
  ],
  caution: [
    'Caution',
    'Adaptive scoring adds penalties for distance from the bank, as tuned in the Workbench. A raised level is a reason to check, and does not change the estimate.',
  ],
  ...mapScorers(({ label, description: meaning }) => [label, meaning] as const),
  familiarity: [
    'Familiarity',
    'How much the prompt resembles the bank, as a percentile among held-out bank questions. Below the 5th it is unfamiliar, and estimates may not hold.',
  ],
  similarity: [
    'Similarity',
    'How close two texts are in meaning: the cosine of their embeddings, from 0 (unrelated) to 1 (the same).',
  ],
  neighbours: ['Neighbours', 'The bank questions nearest in meaning to the prompt.'],
  range: ['Range', 'Where the true difficulty fell for held-out bank questions with a similar estimate.'],
  failChance: [
    'Chance of failing',
    'How likely one model is to get the prompt wrong, from its overall ability and its record on similar questions. A * marks a model with no results in the prompt’s domain, whose range is wider.',
  ],
  seen: [
    'Known outcomes',
    'Results for this very prompt: marked, saved, imported or public. Each one updates the estimate for all the other models.',
  ],
  domain: [
    'Domain',
    'The field that a question belongs to. Choosing one limits the neighbours to it; otherwise the neighbours vote.',
  ],
  source: ['Source', 'The benchmark or imported file that a question came from.'],
  ability: [
    'Ability',
    'A model’s strength on one scale for all sources. It lets models be compared that never answered the same questions.',
  ],
  preset: [
    'Preset',
    'A saved set of adaptive-scoring parameters. The active one is used by the app, the command and the servers.',
  ],
  summary: [
    'Built-in summary',
    'Figures for about 4,000 topic groups of the public bank, without the questions’ text. It scores almost as well as the full bank.',
  ],
  guess: [
    'Guess',
    'An imported difficulty for which no model was tested. It is left out of fitting and evaluation.',
  ],
  map: [
    'Map',
    'Each dot is a question, or a topic group of the summary, placed near others with a similar meaning. The axes and long distances mean nothing.',
  ],
  failedBy: [
    'Failed by',
    'How many of the models that answered got it wrong. Each mark is a model, strongest first, and is filled if it failed.',
  ],
  otherModels: ['Other models', 'How often the other models that answered the same questions failed them.'],
  observedFailures: [
    'Observed failures',
    'The share of its questions that a model got wrong. Models answered different sources, so compare them within one source, or by ability. A blank means no answers, and italics fewer than 10.',
  ],
  topic: ['Topic', 'What the prompt is about, as its embedding has it.'],
  wording: ['Wording', 'The particular words, symbols and word pairs in the prompt.'],
  words: [
    'Words',
    'The words and word pairs that moved the score most: ↑ harder, ↓ easier. They are associations in the bank, not causes.',
  ],
  shape: ['Shape', 'Length, numbers, maths symbols, negations and answer options.'],
  everydayPrompts: [
    'Everyday prompts',
    'Benchmarks leave out the trivial and the impossible. This part comes from about 2,600 everyday prompts whose difficulty is model-labelled, not measured.',
  ],
  ownData: ['Your data', 'A correction learned from the results that you imported.'],
  auroc: [
    'AUROC',
    'How often a hard question scores higher than an easy one. 0.5 is chance and 1 is perfect.',
  ],
  aupr: [
    'AUPR',
    'Average precision at finding hard questions. Chance is the share of questions that are hard; 1 is perfect.',
  ],
  fpr95: [
    'FPR at 95%',
    'The share of easy questions flagged when the threshold is low enough to catch 95% of hard ones. Lower is better.',
  ],
  r2: [
    'R²',
    'The share of the variation in difficulty that the score explains. 0 is no better than always guessing the mean.',
  ],
  mae: ['MAE', 'The mean absolute difference between score and difficulty. Lower is better.'],
  bias: [
    'Bias',
    'The mean of score less difficulty. Below 0, the questions are harder than they were scored.',
  ],
  brier: ['Brier', 'The mean squared difference between score and difficulty. Lower is better.'],
  ece: [
    'ECE',
    'Expected calibration error: the mean gap between score and observed difficulty, over 15 bins of scores. Lower is better.',
  ],
  coverage: ['Coverage', 'The share of questions whose difficulty fell inside their range.'],
  interval: [
    '95% interval',
    'How far the figure would move on another sample of questions, found by resampling them.',
  ],
  folds: [
    'Cross-validation',
    'The bank is split into parts, and each is scored by a predictor fitted on the others. Variants of one question stay together.',
  ],
  outside: [
    'Outside prompts',
    'Public prompts unlike the bank’s questions, such as chat requests and nonsense premises. They have no outcomes.',
  ],
  suite: [
    'Suite',
    'Prompts that you care about, each with what you expect of its scores. They are scored again as you move a slider.',
  ],
  reliability: [
    'Reliability',
    'Questions are binned by score, and each bin’s mean difficulty is plotted. On the diagonal, a score means what it says.',
  ],
  outsideRaised: [
    'Outside prompts raised',
    'The share of prompts unlike the bank’s (chat requests, nonsense premises) that the penalties lift into a higher level. This is what they are for.',
  ],
  easyRaised: [
    'Easy questions raised',
    'The share of bank questions with a difficulty up to 0.3 that the penalties lift into a higher level. These are false alarms.',
  ],
  heldOut: [
    'Held out',
    'Each fifth of the cases is scored with settings that were fitted to the other four fifths. This is what to expect on new cases like them.',
  ],
  nested: [
    'Nested search',
    'Each fifth of the questions is held out in turn. Three inner folds of the rest choose a point of the grid, and the held-out fifth reports how it does, so nothing is tuned on what is reported.',
  ],
} as const satisfies Record<string, readonly [label: string, definition: string]>;

export type TermName = keyof typeof GLOSSARY;
