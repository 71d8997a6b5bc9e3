import { measureTrainingText, writeTrainingText } from '../../../core/features/features.ts';
import { fitTextModel, fitTrees, fitEverydayOnSamples } from '../../../core/predictor/training.ts';
import { evaluateGrid } from '../../../core/tuning/evaluate-grid.ts';

/**
 * The tasks that a worker thread can run: pure functions of plain data. They must not load the embedding model
 * or SQLite.
 */
export const TASKS = {
  measureTrainingText,
  writeTrainingText,
  fitTextModel,
  fitTrees,
  fitEverydayOnSamples,
  judgeGrid: evaluateGrid,
};
