import type { OperationInput } from '../../../engine/api/operations.ts';
import { callOperation } from '../../rpc/client.ts';
import { createQuery } from '../../state/query.svelte.ts';

/** Previews the files of `getRequest()`, again whenever the request changes. */
export function createFilePreview(getRequest: () => OperationInput<'import.preview'>) {
  /** The options serialized without `source` and `model`, which do not affect how rows are parsed. */
  const mappingKey = $derived(
    JSON.stringify({ ...getRequest().choices, source: undefined, model: undefined }),
  );
  const query = createQuery(async (options) => ({
    mappingKey,
    ...(await callOperation('import.preview', getRequest(), options)),
  }));
  return {
    query,
    /** True while the preview is being recomputed for changed options. */
    get isStale() {
      return query.value?.mappingKey !== mappingKey;
    },
  };
}

export type FilePreviewState = ReturnType<typeof createFilePreview>;
