import { computeExactIdentityKey, computeIdentityKey } from '../../../core/prompts/question.ts';
import { canonicalizeModelName, normalizeModelSpelling } from '../../bank/model-names.ts';
import type { ImportAttempt } from './attempts.ts';
import { CompactScores } from './compact-scores.ts';
import type { UserRow } from './store/user-row.ts';

const computeMean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function appendToGroup<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/**
 * Mean of one prompt's rates, weighted by `modelsTested`. Guesses (`modelsTested` = 0) count only if no rate is
 * measured.
 */
function computePooledRate(attempts: ImportAttempt[]): { successRate: number; modelsTested?: number } {
  const measured = attempts.filter(({ modelsTested }) => modelsTested !== 0);
  const included = measured.length > 0 ? measured : attempts;
  const weights = included.map(({ modelsTested }) => modelsTested || 1);
  const weighted = included.map(({ scores }, index) => scores[0] * weights[index]);
  const counts = included.flatMap(({ modelsTested }) => modelsTested ?? []);
  return {
    successRate: included.length === 1 ? included[0].scores[0] : computeMean(weighted) / computeMean(weights),
    modelsTested: counts.length === included.length ? counts.reduce((a, b) => Math.max(a, b)) : undefined,
  };
}

/**
 * Maps each spelling to the model's stored name. Spellings of one canonical name that have outcomes on the same
 * question, such as two snapshots of a model, are different models and keep their own names.
 */
function resolveModelNames(groups: ImportAttempt[][]): Map<string, string> {
  const names = new Map<string, string>();
  for (const models of new Set(groups.flat().map((attempt) => attempt.models)))
    for (const model of models)
      if (model !== null && !names.has(model)) names.set(model, canonicalizeModelName(model));
  const spellingsByName = new Map<string, string[]>();
  for (const [spelling, name] of names) appendToGroup(spellingsByName, name, spelling);

  for (const spellings of spellingsByName.values()) {
    const hasConflict = (group: ImportAttempt[]) =>
      new Set(
        spellings
          .filter((spelling) => group.some(({ models }) => models.includes(spelling)))
          .map(normalizeModelSpelling),
      ).size > 1;
    if (spellings.length === 1 || !groups.some(hasConflict)) continue;
    // The provider is kept only where it disambiguates the spellings.
    const shortNames = spellings.map((spelling) => normalizeModelSpelling(spelling).replace(/^.*\//, ''));
    const isDistinct = new Set(shortNames).size === new Set(spellings.map(normalizeModelSpelling)).size;
    spellings.forEach((spelling, index) =>
      names.set(spelling, isDistinct ? shortNames[index] : normalizeModelSpelling(spelling)),
    );
  }
  return names;
}

/** The attempts of each question, and which questions differ from another only in case or indentation. */
function groupByQuestion(attempts: ImportAttempt[]): {
  groups: ImportAttempt[][];
  exactGroups: Set<ImportAttempt[]>;
} {
  const byQuestion = new Map<string, ImportAttempt[]>();
  const exactKeys = new Map<string, string>();
  for (const attempt of attempts) {
    const key = exactKeys.get(attempt.prompt) ?? computeExactIdentityKey(attempt.prompt);
    exactKeys.set(attempt.prompt, key);
    appendToGroup(byQuestion, `${attempt.source}\n${key}`, attempt);
  }
  const groups = [...byQuestion.values()];
  const byIdentity = new Map<string, ImportAttempt[][]>();
  for (const group of groups) appendToGroup(byIdentity, computeIdentityKey(group[0].prompt), group);
  const hasVariants = (similar: ImportAttempt[][]) =>
    new Set(similar.map(([{ prompt }]) => exactKeys.get(prompt))).size > 1;
  return { groups, exactGroups: new Set([...byIdentity.values()].filter(hasVariants).flat()) };
}

/** One row for each distinct prompt of a source, with a model's reruns averaged. */
export function mergeAttempts(attempts: ImportAttempt[]): { rows: UserRow[]; identical: number } {
  const { groups, exactGroups } = groupByQuestion(attempts);
  const names = resolveModelNames(groups);
  let duplicateCount = 0;

  /** The stored names of the last `models` that needed no averaging. Most rows of a wide table share them. */
  let lastRow: { models: ImportAttempt['models']; storedNames: string[] } | undefined;
  function mergeOutcomes(group: ImportAttempt[]): CompactScores {
    const [first] = group;
    if (group.length === 1 && first.models === lastRow?.models)
      return new CompactScores(lastRow.storedNames, first.scores);
    const runs = new Map<string | undefined, number[]>();
    for (const { models, scores } of group) {
      const storedNames = models.map((model) => (model === null ? undefined : names.get(model)));
      // In the long layout, another model's row for the same prompt is not a duplicate.
      if (storedNames.some((name) => runs.has(name))) duplicateCount++;
      storedNames.forEach((name, index) => appendToGroup(runs, name, scores[index]));
    }
    runs.delete(undefined);
    const storedNames = [...runs.keys()] as string[];
    if (group.length === 1 && storedNames.length === first.models.length)
      lastRow = { models: first.models, storedNames };
    return new CompactScores(storedNames, [...runs.values()].map(computeMean));
  }

  const rows = groups.map((group): UserRow => {
    const outcomes = mergeOutcomes(group);
    const [{ prompt, source, key, subject }] = group;
    const findField = (field: 'domain' | 'answer' | 'grader') =>
      group.find((attempt) => attempt[field])?.[field];
    return {
      prompt,
      source,
      key,
      subject,
      domain: findField('domain')?.toLowerCase(),
      answer: findField('answer'),
      grader: findField('grader'),
      ...(exactGroups.has(group) && { hasExactIdentity: true }),
      ...(outcomes.size > 0 ? { outcomes } : computePooledRate(group)),
    };
  });
  return { rows, identical: duplicateCount };
}
