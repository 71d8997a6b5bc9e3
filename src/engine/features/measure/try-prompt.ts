import {
  findAnswerKeyError,
  findIncompleteReason,
  gradeResponse,
  resolveGrader,
} from '../../../core/grading/grade.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ChatRequest, ChatResponse } from '../../llm/chat.ts';
import { ClientPool } from '../../llm/client-pool.ts';
import type { ChatOptions } from '../../llm/client.ts';
import type { Context } from '../context.ts';
import { describeAgreement } from './agreement.ts';
import { createPatternMatcher } from './match-pattern.ts';
import {
  buildJudgeModel,
  buildJudgeRequest,
  buildPromptRequest,
  buildRunModels,
  connectModel,
} from './run-models.ts';
import type { RunModel, TryInput } from './schema.ts';

/** Turns one model's fault into its response, so that the other models' answers are still shown. */
function toFailedResponse(error: unknown): ChatResponse {
  if (!(error instanceof TogmalError) || !['endpoint-failed', 'not-found'].includes(error.code)) throw error;
  return { text: '', reasoning: '', isTruncated: false, error: error.message, durationMs: 0 };
}

export async function tryPrompt(
  { workspace: { db }, emit }: Pick<Context, 'workspace' | 'emit'>,
  input: TryInput,
  signal?: AbortSignal,
) {
  const { tryId, prompt, answer = '', samples } = input;
  const keyError = findAnswerKeyError(input);
  if (keyError) throw new TogmalError('invalid-input', keyError);
  const grader = resolveGrader(input).name;
  const models = buildRunModels(db, input.models, input.settings, samples);
  const judge = grader === 'judge' && answer !== '' ? buildJudgeModel(db, input.judge) : null;
  const options = { timeoutMs: 1000 * input.timeoutSeconds, signal };
  const pool = new ClientPool();
  const matchPattern = createPatternMatcher();

  const sendRequest = (model: RunModel, request: ChatRequest, onText?: ChatOptions['onText']) =>
    connectModel(db, pool, model, options)
      .then(({ client }) => client.chat(request, { ...options, onText }))
      .catch(toFailedResponse);

  async function requestSamples(runModel: RunModel, model: number) {
    const responses = [];
    for (let sample = 0; sample < samples; sample++) {
      const response = await sendRequest(runModel, buildPromptRequest(runModel, prompt, sample), (delta) =>
        emit({ type: 'response-text', tryId, model, sample, ...delta }),
      );
      const reply =
        judge && !findIncompleteReason(response)
          ? await sendRequest(judge, buildJudgeRequest(judge, prompt, answer, response.text))
          : null;
      const result = reply?.error
        ? ({ grade: 'ungraded', reason: `The judge's request failed. ${reply.error}` } as const)
        : gradeResponse(input, { ...response, judgeReply: reply?.text }, matchPattern);
      responses.push({ model, sample, ...response, ...result });
    }
    return responses;
  }

  try {
    // Consent is checked for every model before any prompt is sent.
    await Promise.all(
      (judge ? [...models, judge] : models).map((model) =>
        connectModel(db, pool, model, options).then(
          ({ isRemote }) => (model.isRemote = isRemote),
          toFailedResponse,
        ),
      ),
    );
    const responses = (await Promise.all(models.map(requestSamples))).flat();
    return { grader, models, ...describeAgreement(prompt, models, responses) };
  } finally {
    await pool.close();
  }
}
