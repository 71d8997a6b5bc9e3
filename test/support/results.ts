import type { ImportOptions } from '../../src/engine/features/importing/import-options.ts';
import { analyzeResultFiles, type ImportResults } from '../../src/engine/features/importing/read-results.ts';
import { createTempFile } from './files.ts';

export const examineContent = (content: string | Uint8Array, options: ImportOptions = {}, name = 'run.csv') =>
  analyzeResultFiles([createTempFile(name, content)], options);

/** Maps each prompt to its outcomes by model, or to its success rate if it has no outcomes. */
export const getOutcomesByPrompt = ({ rows }: ImportResults) =>
  Object.fromEntries(
    rows.map(({ prompt, outcomes, successRate }) => [
      prompt,
      outcomes ? Object.fromEntries(outcomes) : successRate,
    ]),
  );
