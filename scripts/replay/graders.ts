import { gradeResponse } from '../../src/core/grading/grade.ts';
import type { PinnedFileReader } from '../../src/engine/datasets/source.ts';
import { readMmluPro, readZeroEval } from './recorded-answers.ts';

/**
 * Compares the inferred grader with the recorded grades. The graders were developed on the questions with even
 * ids, so only the odd ones are reported. `onDisagreement` receives each response that is graded differently.
 */
export async function replayGraders(
  readBytes: PinnedFileReader,
  split: 'development' | 'test',
  onDisagreement: (details: object) => void,
) {
  const counts = new Map<string, { responses: number; onlyGraderPasses: number; onlyRecordPasses: number }>();
  for (const read of [readMmluPro, readZeroEval]) {
    for await (const { source, key, model, answer, raw } of read(readBytes)) {
      if (!raw || Number(key) % 2 !== Number(split === 'test')) continue;
      const { prompt, response, expected, isCorrect } = raw;
      const { grade, reason } = gradeResponse(
        { prompt, answer: expected },
        { text: response, isTruncated: false, error: null },
        () => undefined,
      );
      const count = counts.get(source) ?? { responses: 0, onlyGraderPasses: 0, onlyRecordPasses: 0 };
      counts.set(source, count);
      count.responses++;
      if ((grade === 'pass') === isCorrect) continue;
      count[isCorrect ? 'onlyRecordPasses' : 'onlyGraderPasses']++;
      onDisagreement({ source, key, model, expected, recorded: answer ?? null, isCorrect, reason, response });
    }
  }
  return [...counts].map(([source, count]) => ({
    source,
    agreement: 1 - (count.onlyGraderPasses + count.onlyRecordPasses) / count.responses,
    ...count,
  }));
}
