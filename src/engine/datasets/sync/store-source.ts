import { randomUUID } from 'node:crypto';
import { getVector } from '../../../core/datasets/corpus.ts';
import { fitRaschModel } from '../../../core/irt/rasch.ts';
import { getPanelAbilities } from '../../../core/irt/reference-panel.ts';
import { formatPrompt } from '../../../core/prompts/question.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { BankAccess } from '../../bank/access.ts';
import { commitWithLock } from '../../bank/commit.ts';
import { buildOutcomeTable } from '../../bank/corpus.ts';
import { computeGroupDigest, computeIdentityDigest } from '../../bank/digest.ts';
import { listSourceNames } from '../../bank/sources.ts';
import type { Summary } from '../../bank/summary-file.ts';
import { countTotals, TOTALS } from '../../bank/totals.ts';
import { createSourceWriter } from '../../bank/write-questions.ts';
import type { DownloadAccess } from '../access.ts';
import type { PublicQuestion } from '../source.ts';
import { getStemOnlyText } from './stem-only-sample.ts';

/**
 * Rasch difficulties with the summary's abilities fixed. These anchor a source that has no reference model, whatever
 * else has been downloaded.
 */
function estimateDifficulties(questions: PublicQuestion[], { predictor }: Summary): Float32Array {
  const abilityByModel = new Map(predictor.models.map(({ name, ability }) => [name, ability]));
  const outcomes = buildOutcomeTable(questions.length, (row) => questions[row].outcomes);
  return fitRaschModel(outcomes, new Int32Array(questions.length), {
    fixedAbilities: outcomes.models.map((name) => abilityByModel.get(name) ?? null),
    panel: getPanelAbilities(abilityByModel),
  }).difficulty;
}

/** Embeds `questions` and commits them as the pending source `name`. Only the commit holds the write lock. */
export async function storeSource(
  { bank, embeddings, vectorCache }: BankAccess & DownloadAccess,
  { name, questions }: { name: string; questions: PublicQuestion[] },
  { summary, label, report }: { summary: Summary; label: string; report: ReportProgress },
): Promise<void> {
  const difficulty = estimateDifficulties(questions, summary);
  const texts = questions.map(formatPrompt);
  const stemOnlyRows = questions.map((question) => {
    const text = getStemOnlyText(question);
    return text === null ? null : texts.push(text) - 1;
  });
  const vectors = await embeddings.embedAll(texts, (done) =>
    report({ step: `Embedding ${label}`, done, total: texts.length }),
  );

  await commitWithLock(bank, report, () => {
    // A restore may have brought the source meanwhile.
    if (listSourceNames(bank, 'public').includes(name)) return;
    const writer = createSourceWriter(bank, name, 'public');
    questions.forEach((question, row) => {
      const scores = [...question.outcomes.values()];
      const stemOnlyRow = stemOnlyRows[row];
      writer.addQuestion({
        ...question,
        prompt: texts[row],
        identity: computeIdentityDigest(texts[row]),
        stem: computeGroupDigest(question.groupText ?? question.text),
        difficulty: difficulty[row],
        successRate: scores.reduce((a, b) => a + b, 0) / scores.length,
        modelsTested: scores.length,
        vector: getVector(vectors, row),
        stemOnlyVector: stemOnlyRow === null ? undefined : getVector(vectors, stemOnlyRow),
      });
    });
    TOTALS.write(bank, countTotals(bank), randomUUID());
  });
  // The cache was the checkpoint of an interrupted run. The bank now has these vectors.
  vectorCache.evict(texts);
}
