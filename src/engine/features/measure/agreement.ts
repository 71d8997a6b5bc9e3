import { estimateWrongProbability } from '../../../core/grading/agreement.ts';
import { findIncompleteReason, listOptions, type GradableResponse } from '../../../core/grading/grade.ts';
import { groupAnswers, type AnswerGroups } from '../../../core/grading/group-answers.ts';
import { groupBy } from '../../../core/math/records.ts';
import { canonicalizeModelName } from '../../bank/model-names.ts';
import type { RunModel } from './schema.ts';

export interface ResponseAgreement {
  /** An index into `groups`; null for a response with no comparable answer. */
  group: number | null;
  /**
   * The calibrated probability that this answer is wrong. Null unless the answers are choices or numbers and
   * another model gave one.
   */
  wrongProbability: number | null;
  /** This model's samples with the same answer, out of those with an answer. It is a count, and not calibrated. */
  selfAgreement: { same: number; total: number };
}

/** Groups the `responses` to one prompt. `model` indexes `models`; one model under two settings is one voter. */
export function describeAgreement<Response extends GradableResponse & { model: number }>(
  prompt: string,
  models: readonly RunModel[],
  responses: readonly Response[],
): AnswerGroups & { responses: (Response & ResponseAgreement)[] } {
  const { kind, groups } = groupAnswers(
    prompt,
    responses.map((response) => (findIncompleteReason(response) ? null : response.text)),
  );
  const getVoter = (index: number) =>
    canonicalizeModelName(models[responses[index].model].model.replace(/:latest$/, ''));
  const votes = groups.flatMap(({ members }, group) =>
    members.map((index) => ({ index, group, voter: getVoter(index) })),
  );
  const votesByVoter = groupBy(
    votes.toSorted((a, b) => a.index - b.index),
    ({ voter }) => voter,
  );
  const optionCount = listOptions(prompt).length;
  return {
    kind,
    groups,
    responses: responses.map((response, index) => {
      const group = votes.find((vote) => vote.index === index)?.group ?? null;
      const voterVotes = votesByVoter.get(getVoter(index)) ?? [];
      // The combiner was fitted on one answer from each model, so each other model casts its first.
      const otherAnswers = [...votesByVoter].flatMap(([voter, [first]]) =>
        voter === getVoter(index) ? [] : first.group,
      );
      const isCalibrated = (kind === 'choice' || kind === 'number') && otherAnswers.length > 0;
      return {
        ...response,
        group,
        wrongProbability:
          group !== null && isCalibrated
            ? estimateWrongProbability({ answer: group, otherAnswers, optionCount })
            : null,
        selfAgreement: {
          same: voterVotes.filter((vote) => vote.group === group).length,
          total: voterVotes.length,
        },
      };
    }),
  };
}
