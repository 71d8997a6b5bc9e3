import { vi } from 'vitest';
import { OOD_DATASETS } from '../../src/engine/datasets/ood/index.ts';
import { loadOodPrompts } from '../../src/engine/datasets/ood/prompts.ts';
import { Context } from '../../src/engine/features/context.ts';

/** Caches one made-up prompt for each out-of-distribution set in `home`, so that `ood` downloads nothing. */
export async function cacheOodPrompts(home: string) {
  const spies = OOD_DATASETS.map((dataset, index) =>
    vi.spyOn(dataset, 'read').mockResolvedValue([`Write a limerick about ${index + 2} otters.`]),
  );
  const context = new Context({ home }, () => undefined, new Map());
  try {
    await loadOodPrompts(context, () => undefined);
  } finally {
    for (const spy of spies) spy.mockRestore();
    await context.close();
  }
}
