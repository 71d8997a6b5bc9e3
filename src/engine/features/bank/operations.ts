import { z } from 'zod';
import { TogmalError } from '../../../shared/errors.ts';
import type { BankAccess } from '../../bank/access.ts';
import { buildPartitionIndex } from '../../bank/partition-index.ts';
import { PUBLIC_FIT } from '../../bank/public-fit.ts';
import { getBankSnapshot, REINDEX_JOB_TITLE, USER_REFIT_JOB_TITLE } from '../../bank/snapshot.ts';
import { USER_FIT } from '../../bank/user-fit.ts';
import { PUBLIC_SOURCES } from '../../datasets/benchmarks/index.ts';
import { defineJob, defineOperation } from '../define-operation.ts';
import { getBankInfo } from './info.ts';

const loadBankInfo = async (context: BankAccess) => getBankInfo(await getBankSnapshot(context));

export const bankOperations = {
  'bank.info': defineOperation({ input: z.object({}), run: loadBankInfo }),

  /** One question with each model's outcome, sorted by descending model ability. */
  'bank.question': defineOperation({
    input: z.object({ id: z.int() }),
    async run(context, { id }) {
      const { questions, models } = await getBankSnapshot(context);
      const question = questions.getById(id);
      if (!question) throw new TogmalError('not-found', `No question in the bank has id ${id}.`);
      const getModelRank = (name: string) => models.findIndex((model) => model.name === name);
      return {
        ...question,
        outcomes: questions.getOutcomes(id).sort((a, b) => getModelRank(a.model) - getModelRank(b.model)),
      };
    },
  }),

  /** Like `bank.refit`, it takes the write lock only to commit. */
  'bank.fetch': defineJob({
    title: 'Fetching the public bank',
    input: z.object({}),
    async run(context, _, report) {
      await (await import('../../datasets/sync/build-bank.ts')).fetchBank(context, PUBLIC_SOURCES, report);
      return loadBankInfo(context);
    },
  }),

  'bank.refit': defineJob({
    title: 'Refitting the bank',
    input: z.object({}),
    async run(context, _, report) {
      await (await import('../../datasets/sync/build-bank.ts')).refitBank(context, PUBLIC_SOURCES, report);
      return loadBankInfo(context);
    },
  }),

  /** The engine starts this job itself when the user fit is stale. Every job begins by refitting such a fit. */
  'bank.refitUser': defineJob({ title: USER_REFIT_JOB_TITLE, input: z.object({}), run: () => undefined }),

  /** The engine starts this job itself when a vector index is missing or corrupt. */
  'bank.reindex': defineJob({
    title: REINDEX_JOB_TITLE,
    writesBank: true,
    input: z.object({}),
    async run(context, _, report) {
      for (const [partition, fit] of [
        ['public', PUBLIC_FIT],
        ['own', USER_FIT],
      ] as const) {
        const revision = fit.getRevision(context.bank);
        if (revision !== null) await buildPartitionIndex(context, partition, revision, report);
      }
    },
  }),
};
