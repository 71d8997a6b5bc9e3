import { findAnswerKeyError, gradeResponse } from '../../../core/grading/grade.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { Workspace } from '../../storage/workspace.ts';
import { createPatternMatcher } from './match-pattern.ts';
import { ResponseStore } from './response-store.ts';
import { getItem, iterateItems, setAnswerKey, type Run, type RunItem } from './run-store.ts';

export interface RegradeRequest {
  /** Default: every item. */
  item?: number;
  /** Undefined keeps each item's value, and null clears it. */
  answer?: string | null;
  grader?: string | null;
}

/** Grades the stored responses again, without any request. Returns the number whose grade changed. */
export function regradeRun(
  workspace: Workspace,
  run: Run,
  request: RegradeRequest,
  report: ReportProgress,
): number {
  const { db } = workspace;
  const listItems = () =>
    request.item === undefined ? iterateItems(db, run.id) : [getItem(db, run.id, request.item)];
  const applyRequest = (item: RunItem): RunItem => ({
    ...item,
    answer: request.answer === undefined ? item.answer : (request.answer ?? undefined),
    grader: request.grader === undefined ? item.grader : (request.grader ?? undefined),
  });
  let total = 0;
  for (const item of listItems()) {
    const error = findAnswerKeyError(applyRequest(item));
    if (error) throw new TogmalError('invalid-input', `Row ${item.row}: ${error} Nothing was regraded.`);
    total++;
  }

  const responses = new ResponseStore(db, run.id);
  const matchPattern = createPatternMatcher();
  let [done, changedCount] = [0, 0];
  workspace.runInTransaction(() => {
    for (const original of listItems()) {
      const item = applyRequest(original);
      const isRubricChanged = item.answer !== original.answer;
      setAnswerKey(db, run.id, item.item, item);
      for (const response of responses.listByItem(item.item)) {
        if (isRubricChanged) responses.setJudgeReply(response, null, null);
        const result = gradeResponse(
          item,
          isRubricChanged ? { ...response, judgeReply: null } : response,
          matchPattern,
        );
        responses.setGrade(response, result);
        changedCount += Number(!response.isCorrected && result.grade !== response.grade);
      }
      report({ step: 'Grading the responses', done: ++done, total });
    }
  });
  return changedCount;
}
