import type { Page } from '../../../../engine/features/measure/schema.ts';
import type { CallOptions } from '../../../../shared/protocol.ts';
import { createRunQuery } from './run-control.svelte.ts';

const PAGE_SIZE = 100;

/** Loads the two pages around a `DataTable`'s rendered range. Pass it `rows` and `onrange`. */
export function createPagedQuery<Result extends { rows: unknown[]; total: number }>(
  loadPage: (page: Page, options: CallOptions) => Promise<Result>,
) {
  let offset = $state(0);
  const query = createRunQuery(async (options) => {
    const page = { offset, limit: 2 * PAGE_SIZE };
    return { ...(await loadPage(page, options)), offset: page.offset };
  });
  const rows = $derived.by(() => {
    const { value } = query;
    return {
      length: value?.total ?? 0,
      at: (index: number): Result['rows'][number] | undefined => value?.rows[index - value.offset],
    };
  });
  return {
    query,
    get rows() {
      return rows;
    },
    onrange(start: number) {
      offset = start - (start % PAGE_SIZE);
    },
  };
}
