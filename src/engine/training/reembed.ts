import { getVector } from '../../core/datasets/corpus.ts';
import { splitOptions } from '../../core/prompts/question.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import type { Partition } from '../bank/schema.ts';
import { listStaleQuestions, type VectorUpdate } from '../bank/stale-vectors.ts';
import type { Embeddings } from '../encoders/embeddings.ts';
import type { Database } from '../storage/database.ts';

/** Embeds the stale texts of `partition` that the current preprocessing changes. Writes nothing to the bank. */
export async function computeVectorUpdates(
  { bank, embeddings }: { bank: Database; embeddings: Embeddings },
  partition: Partition,
  report: ReportProgress,
): Promise<VectorUpdate[]> {
  const updates: VectorUpdate[] = listStaleQuestions(bank, partition);
  if (updates.length === 0) return [];
  const embedder = await embeddings.load();
  const changed = updates.flatMap((update, done) => {
    report({ step: 'Checking the stored vectors', done, total: updates.length });
    const candidates = [{ update, field: 'vector' as 'vector' | 'stemOnlyVector', text: update.prompt }];
    if (update.hasStemOnlyVector)
      candidates.push({ update, field: 'stemOnlyVector', text: splitOptions(update.prompt).text });
    return candidates.filter(({ text }) => !embedder.isEmbeddedVerbatim(text));
  });
  const vectors = await embeddings.embedAll(
    changed.map(({ text }) => text),
    (done) => report({ step: 'Updating the stored vectors', done, total: changed.length }),
  );
  embeddings.closePool();
  changed.forEach(({ update, field }, row) => (update[field] = getVector(vectors, row)));
  return updates;
}
