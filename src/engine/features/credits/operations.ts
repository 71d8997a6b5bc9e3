import { z } from 'zod';
import { defineOperation } from '../define-operation.ts';

export const creditOperations = {
  /** Attribution of the out-of-distribution prompt sets. The bank's sources are credited in `bank.info`. */
  'outside.credits': defineOperation({
    input: z.object({}),
    async run() {
      const { OOD_DATASETS } = await import('../../datasets/ood/index.ts');
      return OOD_DATASETS.map(({ name, title, credits }) => ({ name, title, credits }));
    },
  }),
};
