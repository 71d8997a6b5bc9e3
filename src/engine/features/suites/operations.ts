import { writeFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { z } from 'zod';
import { formatJunitXml } from '../../../core/suites/junit.ts';
import { replaceCase } from '../../../core/suites/references.ts';
import { TogmalError } from '../../../shared/errors.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { generateUniqueName, nameSchema } from '../../storage/names.ts';
import { replaceFileAtomically } from '../../storage/replace-file.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { promptFileOptionsSchema } from '../importing/import-options.ts';
import { caseSchema, failureRateSchema, publishedScoresSchema } from './schema.ts';
import {
  addCases,
  listSuites,
  updateSuite,
  selectSuite,
  createSuite,
  getOpenSuite,
  removeSuite,
  renameSuite,
  getSuiteByName,
  getSuiteById,
  assignCaseIds,
  setFailureRates,
} from './store.ts';

const idSchema = z.string();

export const suiteOperations = {
  'suites.list': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => ({
      suites: listSuites(workspace).map(({ id, name }) => ({ id, name })),
      open: getOpenSuite(workspace),
    }),
  }),

  'suites.named': defineOperation({
    input: z.object({ name: z.string() }),
    run: ({ workspace }, { name }) => getSuiteByName(workspace, name),
  }),

  'suites.open': defineOperation({
    input: z.object({ id: idSchema }),
    run: ({ workspace }, { id }) => selectSuite(workspace, id),
  }),

  'suites.create': defineOperation({
    input: z.object({ name: nameSchema, cases: z.array(caseSchema).default([]) }),
    run: ({ workspace }, { name, cases }) => createSuite(workspace, name, assignCaseIds(cases)),
  }),

  'suites.duplicate': defineOperation({
    input: z.object({ id: idSchema }),
    run({ workspace }, { id }) {
      const { name, cases } = getSuiteById(workspace, id);
      return createSuite(workspace, `${name} copy`, cases);
    },
  }),

  'suites.rename': defineOperation({
    input: z.object({ id: idSchema, name: nameSchema }),
    run: ({ workspace }, { id, name }) => renameSuite(workspace, id, name),
  }),

  'suites.remove': defineOperation({
    input: z.object({ id: idSchema }),
    run: ({ workspace }, { id }) => removeSuite(workspace, id),
  }),

  'suites.addCases': defineOperation({
    input: z.object({ id: idSchema.optional(), cases: z.array(caseSchema) }),
    run: ({ workspace }, { id, cases }) => addCases(workspace, id, cases),
  }),

  /** Labels cases with measured failure rates, matching them by exact prompt. A built-in suite is copied. */
  'suites.setFailureRates': defineOperation({
    input: z.object({
      id: idSchema,
      rates: z.array(z.object({ prompt: z.string(), failureRate: failureRateSchema })),
    }),
    run: ({ workspace }, { id, rates }) => setFailureRates(workspace, id, rates),
  }),

  /** Replaces the case `caseId`, or removes it if `content` is null. */
  'suites.setCase': defineOperation({
    input: z.object({ id: idSchema, caseId: idSchema, content: caseSchema.nullable() }),
    run: ({ workspace }, { id, caseId, content }) =>
      updateSuite(workspace, id, ({ cases }) => {
        const index = cases.findIndex((testCase) => testCase.id === caseId);
        if (index < 0) throw new TogmalError('not-found', `No case in this suite has id "${caseId}".`);
        if (!content) return { cases: cases.toSpliced(index, 1) };
        // ToGMAL's published scores are valid only for the original prompt.
        const published = content.prompt === cases[index].prompt ? cases[index].published : undefined;
        return { cases: replaceCase(cases, index, { ...content, id: caseId, published }) };
      }),
  }),

  /** Undoes a removal: inserts `removed` at `index`, even if another case has its prompt. Idempotent. */
  'suites.restoreCase': defineOperation({
    input: z.object({
      id: idSchema,
      index: z.int().min(0),
      removed: caseSchema.extend({ id: idSchema, published: publishedScoresSchema.optional() }),
    }),
    run: ({ workspace }, { id, index, removed }) =>
      updateSuite(workspace, id, ({ cases }) => ({
        cases: cases.some((suiteCase) => suiteCase.id === removed.id)
          ? cases
          : cases.toSpliced(index, 0, removed),
      })),
  }),

  'suites.writeJunit': defineOperation({
    input: z.object({
      file: fileHandleSchema,
      name: z.string(),
      cases: z.array(
        z.object({ name: z.string(), prompt: z.string(), met: z.boolean().nullable(), message: z.string() }),
      ),
    }),
    run: ({ files }, { file, name, cases }) =>
      replaceFileAtomically(files.getOutputPath(file), (path) =>
        writeFile(path, formatJunitXml(name, cases)),
      ),
  }),

  /** Parses a suite file without saving it. The CLI scores the cases; the renderer passes them to `suites.create`. */
  'suites.read': defineJob({
    title: 'Reading a suite',
    input: promptFileOptionsSchema.extend({ file: fileHandleSchema }),
    async run({ files }, { file, ...options }) {
      const { readSuiteFile } = await import('./suite-file.ts');
      return {
        name: generateUniqueName(parse(file.name).name, []),
        ...(await readSuiteFile(files.getPath(file), options)),
      };
    },
  }),
};
