import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { expectationSchema } from '../../../core/suites/expectation.ts';
import { PUBLISHED_SUITE } from '../../../core/suites/published.ts';
import { STRESS_SUITE } from '../../../core/suites/stress.ts';
import { MAX_CASE_COUNT, type CaseContent, type Suite, type SuiteCase } from '../../../core/suites/suite.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { generateUniqueName, computeNameKey } from '../../storage/names.ts';
import { defineStoredSchema } from '../../storage/stored-schema.ts';
import type { Workspace } from '../../storage/workspace.ts';
import { publishedScoresSchema } from './schema.ts';

const BUILT_IN_SUITES = [PUBLISHED_SUITE, STRESS_SUITE];
const DEFAULT_SUITE_NAME = 'My cases';

const suiteSchema = defineStoredSchema<Suite>()(() =>
  z.object({
    id: z.string(),
    name: z.string(),
    about: z.string().optional(),
    cases: z.array(
      z.object({
        id: z.string(),
        prompt: z.string(),
        tags: z.array(z.string()),
        note: z.string(),
        expected: expectationSchema.nullable(),
        name: z.string().optional(),
        parent: z.string().optional(),
        failureRate: z.number().optional(),
        answer: z.string().optional(),
        grader: z.string().optional(),
        published: publishedScoresSchema.optional(),
      }),
    ),
  }),
);

export const SUITES = { name: 'suites', schema: suiteSchema };
export const SUITE_CHOICES = { name: 'suite-choices', schema: z.string() };

const getSuiteCollection = (workspace: Workspace) => workspace.getCollection(SUITES);
const getSelectionCollection = (workspace: Workspace) => workspace.getCollection(SUITE_CHOICES);

export const listSuites = (workspace: Workspace): Suite[] => [
  ...BUILT_IN_SUITES,
  ...getSuiteCollection(workspace).list(),
];

const findSuite = (workspace: Workspace, id = '') =>
  BUILT_IN_SUITES.find((suite) => suite.id === id) ?? getSuiteCollection(workspace).get(id);

export function getSuiteById(workspace: Workspace, id: string): Suite {
  const suite = findSuite(workspace, id);
  if (!suite) throw new TogmalError('not-found', `No suite has id "${id}".`);
  return suite;
}

export function getSuiteByName(workspace: Workspace, name: string): Suite {
  const suites = listSuites(workspace);
  const suite = suites.find((candidate) => computeNameKey(candidate.name) === computeNameKey(name));
  if (suite) return suite;
  throw new TogmalError(
    'invalid-input',
    `Unknown suite "${name}". The suites are: ${suites.map((candidate) => candidate.name).join(', ')}.`,
  );
}

/** The suite that the Workbench shows. */
export const getOpenSuite = (workspace: Workspace): Suite =>
  findSuite(workspace, getSelectionCollection(workspace).get('open')) ?? PUBLISHED_SUITE;

export function selectSuite(workspace: Workspace, id: string): void {
  const { about } = getSuiteById(workspace, id);
  getSelectionCollection(workspace).put('open', id);
  if (about === undefined) getSelectionCollection(workspace).put('own', id);
}

export const assignCaseIds = (cases: CaseContent[]): SuiteCase[] =>
  cases.map((content) => ({ ...content, id: randomUUID() }));

function saveSuite(workspace: Workspace, suite: Suite): Suite {
  if (suite.cases.length > MAX_CASE_COUNT) {
    throw new TogmalError(
      'too-large',
      `A suite may hold ${MAX_CASE_COUNT.toLocaleString('en')} cases at most.`,
    );
  }
  getSuiteCollection(workspace).put(suite.id, suite);
  return suite;
}

/** Creates a suite and opens it. If `name` is in use, a numeric suffix is appended. */
export function createSuite(workspace: Workspace, name: string, cases: SuiteCase[]): Suite {
  return workspace.runInTransaction(() => {
    const suite = saveSuite(workspace, {
      id: randomUUID(),
      name: generateUniqueName(name, listSuites(workspace)),
      cases,
    });
    selectSuite(workspace, suite.id);
    return suite;
  });
}

/** Built-in suites are immutable: the changes are applied to a copy, which is then opened. */
export function updateSuite(
  workspace: Workspace,
  id: string,
  getChanges: (suite: Suite) => Partial<Pick<Suite, 'name' | 'cases'>>,
): Suite {
  return workspace.runInTransaction(() => {
    const suite = getSuiteById(workspace, id);
    const changes = getChanges(suite);
    if (suite.about === undefined) return saveSuite(workspace, { ...suite, ...changes });
    return createSuite(workspace, changes.name ?? `${suite.name} copy`, changes.cases ?? suite.cases);
  });
}

export function renameSuite(workspace: Workspace, id: string, name: string): Suite {
  return updateSuite(workspace, id, () => {
    const duplicate = listSuites(workspace).find(
      (suite) => suite.id !== id && computeNameKey(suite.name) === computeNameKey(name),
    );
    if (duplicate)
      throw new TogmalError('invalid-input', `There is already a suite called "${duplicate.name}".`);
    return { name };
  });
}

export function removeSuite(workspace: Workspace, id: string): void {
  const { name, about } = getSuiteById(workspace, id);
  if (about !== undefined)
    throw new TogmalError('invalid-input', `"${name}" is built in and cannot be deleted.`);
  getSuiteCollection(workspace).remove(id);
}

/** Skips prompts already in the suite. If `id` is undefined, adds to the most recently opened user suite. */
export function addCases(workspace: Workspace, id: string | undefined, cases: CaseContent[]) {
  return workspace.runInTransaction(() => {
    const getLastUserSuite = () =>
      findSuite(workspace, getSelectionCollection(workspace).get('own')) ??
      createSuite(workspace, DEFAULT_SUITE_NAME, []);
    let added: SuiteCase[] = [];
    const suite = updateSuite(workspace, id ?? getLastUserSuite().id, ({ cases: existingCases }) => {
      const knownPrompts = new Set(existingCases.map(({ prompt }) => prompt));
      added = assignCaseIds(
        cases.filter(({ prompt }) => !knownPrompts.has(prompt) && knownPrompts.add(prompt)),
      );
      return { cases: [...existingCases, ...added] };
    });
    return { id: suite.id, name: suite.name, added: added.length };
  });
}

/** Sets the failure rate of every case whose prompt is in `rates`. Other cases keep theirs. */
export function setFailureRates(
  workspace: Workspace,
  id: string,
  rates: { prompt: string; failureRate: number }[],
) {
  const rateByPrompt = new Map(rates.map(({ prompt, failureRate }) => [prompt, failureRate]));
  const suite = updateSuite(workspace, id, ({ name, cases }) => {
    if (!cases.some(({ prompt }) => rateByPrompt.has(prompt)))
      throw new TogmalError('not-found', `No case in "${name}" has one of the measured prompts.`);
    return {
      cases: cases.map((suiteCase) =>
        rateByPrompt.has(suiteCase.prompt)
          ? { ...suiteCase, failureRate: rateByPrompt.get(suiteCase.prompt) }
          : suiteCase,
      ),
    };
  });
  const updated = suite.cases.filter(({ prompt }) => rateByPrompt.has(prompt)).length;
  return { id: suite.id, name: suite.name, updated };
}
