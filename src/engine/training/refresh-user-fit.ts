import { TogmalError } from '../../shared/errors.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { BankAccess } from '../bank/access.ts';
import { commitWithLock } from '../bank/commit.ts';
import { isUserFitStale } from '../bank/snapshot.ts';
import { applyVectorUpdates } from '../bank/stale-vectors.ts';
import type { Embeddings } from '../encoders/embeddings.ts';
import { computeVectorUpdates } from './reembed.ts';
import { refitUserPartition } from './refit.ts';

/** Refits a user fit that was fitted against another public predictor. The caller must not hold the write lock. */
export async function refreshUserFit(
  context: BankAccess & { embeddings: Embeddings },
  report: ReportProgress,
): Promise<void> {
  const updates = await computeVectorUpdates(context, 'own', report).catch((error: unknown) => {
    // Browsing and export must work without the model. The vectors stay stale until the next update or refit.
    if (error instanceof TogmalError && error.code === 'model-unavailable') return [];
    throw error;
  });
  await commitWithLock(context.bank, report, async () => {
    // Another process may have refitted it while this one waited.
    if (!(await isUserFitStale(context))) return;
    applyVectorUpdates(context.bank, updates);
    await refitUserPartition(context, report);
  });
}
