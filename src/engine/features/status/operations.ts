import { z } from 'zod';
import { copyModel } from '../../encoders/model-files.ts';
import { fileHandleSchema } from '../../runtime/files.ts';
import { defineOperation } from '../define-operation.ts';

export const engineOperations = {
  /** The initial state, which later engine events update. */
  'engine.status': defineOperation({
    input: z.object({}),
    run: ({ embeddings, jobs, paths }) => ({
      model: embeddings.status,
      jobs: jobs?.statuses ?? [],
      home: paths.home,
      bankFile: paths.bank,
    }),
  }),

  'jobs.cancel': defineOperation({
    input: z.object({ id: z.int() }),
    run: ({ jobs }, { id }) => jobs?.cancel(id),
  }),

  /** Loads the embedding model, or retries after a failure. `repair` permits downloading corrupt files again. */
  'model.load': defineOperation({
    input: z.object({ repair: z.boolean().default(false) }),
    async run({ embeddings }, { repair }) {
      await embeddings.retry(repair);
      return { folder: await embeddings.resolveDirectory() };
    },
  }),

  /** Copies the embedding model from a local directory, for offline machines. */
  'model.useFolder': defineOperation({
    input: z.object({ folder: fileHandleSchema }),
    async run({ embeddings, files, paths }, { folder: directory }) {
      await copyModel(files.getPath(directory), paths.modelCache);
      await embeddings.retry(false);
      return { folder: await embeddings.resolveDirectory() };
    },
  }),
};
