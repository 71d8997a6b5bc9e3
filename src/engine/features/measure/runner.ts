import { setMaxListeners } from 'node:events';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { findIncompleteReason, gradeResponse } from '../../../core/grading/grade.ts';
import { TogmalError } from '../../../shared/errors.ts';
import type { ReportProgress } from '../../../shared/progress.ts';
import type { ChatRequest, ChatResponse } from '../../llm/chat.ts';
import { ClientPool } from '../../llm/client-pool.ts';
import { findEndpoint } from '../../llm/endpoint-store.ts';
import { computeRequestKey } from '../../llm/request-key.ts';
import type { RequestOptions } from '../../llm/retry.ts';
import type { Context } from '../context.ts';
import { createPatternMatcher } from './match-pattern.ts';
import { generatePlacementItems } from './placement.ts';
import { ResponseStore, type ResponseId, type StoredResponse } from './response-store.ts';
import { acquireRunLock, removeRunLock } from './run-lock.ts';
import { buildJudgeRequest, buildPromptRequest, connectModel, type ModelConnection } from './run-models.ts';
import { findRun, isRunCancelled, iterateItems, setCancelled, type Run, type RunItem } from './run-store.ts';
import type { RunModel } from './schema.ts';
import { summarizeRun, type RunAccess } from './summary.ts';

const POLL_INTERVAL_MS = 200;
/** A model whose requests fail this many times in a row is stopped. */
const MAX_CONSECUTIVE_ERRORS = 20;

type RunnerAccess = RunAccess & Pick<Context, 'bank'>;

/** Runs `callback` on `concurrency` tasks at a time. After an error, the tasks in flight finish and no more start. */
async function runConcurrently<Task>(
  tasks: Generator<Task>,
  concurrency: number,
  callback: (task: Task) => Promise<void>,
): Promise<void> {
  const workers = Array.from({ length: concurrency }, async () => {
    // Leaving the loop closes the shared generator, which ends the other workers' loops.
    for (const task of tasks) await callback(task);
  });
  for (const result of await Promise.allSettled(workers))
    if (result.status === 'rejected') throw result.reason;
}

/** One attempt to complete a run: asks for each missing response, then has the judge grade what needs it. */
class Runner {
  readonly #context: RunnerAccess;
  readonly #run: Run;
  readonly #report: ReportProgress;
  readonly #responses: ResponseStore;
  readonly #pool = new ClientPool();
  readonly #controller = new AbortController();
  readonly #matchPattern = createPatternMatcher();
  readonly #connections = new Map<RunModel, ModelConnection>();
  readonly #consecutiveErrorCounts = new Map<RunModel, number>();
  /** The first fault of a model. The other models still run. */
  #fault: TogmalError | undefined;

  constructor(context: RunnerAccess, run: Run, report: ReportProgress) {
    this.#context = context;
    this.#run = run;
    this.#report = report;
    this.#responses = new ResponseStore(context.workspace.db, run.id);
    setMaxListeners(0, this.#controller.signal);
  }

  async execute(): Promise<void> {
    const { models, judge } = this.#run;
    const timer = setInterval(() => this.#checkForCancellation(), POLL_INTERVAL_MS);
    try {
      const { total, completed, errors } = summarizeRun(this.#context, this.#run);
      const progress = { step: 'Asking the models', done: completed - errors, total };
      this.#report(progress);
      // Model by model, so that a server loads each one once.
      for (const [index, model] of models.entries()) {
        await this.#recordFault(() =>
          runConcurrently(
            this.#listMissingResponses(index),
            this.#run.kind === 'placement' ? 1 : this.#run.concurrency,
            async ({ item, id }) => {
              await this.#requestResponse(model, item, id);
              progress.done++;
              this.#report(progress);
            },
          ),
        );
      }
      if (judge) await this.#recordFault(() => this.#judgeResponses(judge));
    } catch (error) {
      // Removing a run makes the next write violate a foreign key.
      this.#checkForCancellation();
      throw this.#controller.signal.aborted ? this.#controller.signal.reason : error;
    } finally {
      clearInterval(timer);
      await this.#pool.close();
    }
    if (this.#fault) throw this.#fault;
  }

  /** Also stops when an endpoint in use is removed or changed, which is how consent is withdrawn. */
  #checkForCancellation(): void {
    const { db } = this.#context.workspace;
    const hasEndpointChanged = [...this.#connections.values()].some(
      ({ client: { endpoint } }) =>
        JSON.stringify(findEndpoint(db, endpoint.name)) !== JSON.stringify(endpoint),
    );
    if (!hasEndpointChanged && !isRunCancelled(db, this.#run.id)) return;
    const cause = hasEndpointChanged ? 'stopped, because its endpoint was changed' : 'cancelled';
    this.#controller.abort(new TogmalError('cancelled', `"${this.#run.name}" was ${cause}.`));
  }

  async #recordFault(callback: () => Promise<void>): Promise<void> {
    try {
      await callback();
    } catch (error) {
      if (!(error instanceof TogmalError) || error.code !== 'endpoint-failed') throw error;
      this.#fault ??= new TogmalError(
        error.code,
        `${error.message} The finished responses are saved, and the run can be resumed.`,
      );
    }
  }

  *#listMissingResponses(model: number): Generator<{ item: RunItem; id: ResponseId }> {
    const { db } = this.#context.workspace;
    const run = this.#run;
    const items =
      run.kind === 'placement'
        ? generatePlacementItems(this.#context.bank, db, run)
        : iterateItems(db, run.id);
    for (const item of items) {
      for (let sample = 0; sample < run.samples; sample++) {
        const id = { item: item.item, model, sample };
        const stored = this.#responses.find(id);
        if (!stored || (stored.error !== null && !stored.isCorrected)) yield { item, id };
      }
    }
  }

  #getRequestOptions({ endpoint }: RunModel): RequestOptions {
    return {
      timeoutMs: 1000 * this.#run.timeoutSeconds,
      signal: this.#controller.signal,
      onWait: (cause) => this.#report({ step: `Waiting: ${endpoint} ${cause}` }),
    };
  }

  /** Returns the request's key, and a function that sends it. */
  async #prepareRequest(model: RunModel, request: ChatRequest) {
    // Reused responses need no I/O, and would otherwise starve the cancellation timer.
    await yieldToEventLoop();
    this.#controller.signal.throwIfAborted();
    const options = this.#getRequestOptions(model);
    const connection =
      this.#connections.get(model) ??
      (await connectModel(this.#context.workspace.db, this.#pool, model, options));
    this.#connections.set(model, connection);
    const { client, serverModel } = connection;
    return {
      key: computeRequestKey(client.endpoint, serverModel, request),
      send: () => client.chat(request, options),
    };
  }

  #countError(model: RunModel, { error }: ChatResponse): void {
    const count = error === null ? 0 : (this.#consecutiveErrorCounts.get(model) ?? 0) + 1;
    this.#consecutiveErrorCounts.set(model, count);
    if (count >= MAX_CONSECUTIVE_ERRORS)
      throw new TogmalError(
        'endpoint-failed',
        `${count} requests in a row to ${model.label} failed. ${error}`,
      );
  }

  async #requestResponse(model: RunModel, item: RunItem, id: ResponseId): Promise<void> {
    const { key, send } = await this.#prepareRequest(
      model,
      buildPromptRequest(model, item.prompt, id.sample),
    );
    const previousError = this.#responses.find(id)?.error;
    const reused = this.#run.fresh ? undefined : this.#responses.findByRequestKey(key);
    const response = reused ?? (await send());
    this.#responses.save(
      id,
      key,
      response,
      gradeResponse(item, { ...response, judgeReply: null }, this.#matchPattern),
      reused !== undefined,
    );
    // An error that a resume merely repeats must not keep it from reaching the later prompts.
    if (response.error === null || response.error !== previousError) this.#countError(model, response);
  }

  *#listUnjudgedResponses(): Generator<{ item: RunItem; response: StoredResponse }> {
    for (const item of iterateItems(this.#context.workspace.db, this.#run.id)) {
      if (item.grader !== 'judge' || !item.answer) continue;
      for (const response of this.#responses.listByItem(item.item))
        if (response.judgeReply === null && !response.isCorrected && !findIncompleteReason(response))
          yield { item, response };
    }
  }

  async #judgeResponses(judge: RunModel): Promise<void> {
    const progress = { step: 'Asking the judge', done: 0, total: 0 };
    for (const unjudged = this.#listUnjudgedResponses(); !unjudged.next().done;) progress.total++;
    await runConcurrently(
      this.#listUnjudgedResponses(),
      this.#run.concurrency,
      async ({ item, response }) => {
        const { key, send } = await this.#prepareRequest(
          judge,
          buildJudgeRequest(judge, item.prompt, item.answer ?? '', response.text),
        );
        let judgeReply = this.#run.fresh ? undefined : this.#responses.findJudgeReply(key);
        if (judgeReply === undefined) {
          const reply = await send();
          if (reply.error !== null) {
            this.#responses.setGrade(response, {
              grade: 'ungraded',
              reason: `The judge's request failed. ${reply.error}`,
            });
            return this.#countError(judge, reply);
          }
          this.#countError(judge, reply);
          judgeReply = reply.text;
        }
        const reply = judgeReply;
        this.#context.workspace.runInTransaction(() => {
          this.#responses.setJudgeReply(response, key, reply);
          this.#responses.setGrade(
            response,
            gradeResponse(item, { ...response, judgeReply: reply }, this.#matchPattern),
          );
        });
        progress.done++;
        this.#report(progress);
      },
    );
  }
}

/** Starts or resumes `run`. Throws `busy` if another process is running it. */
export async function executeRun(context: RunnerAccess, run: Run, report: ReportProgress): Promise<void> {
  const {
    workspace: { db },
    paths: { home },
  } = context;
  const releaseLock = acquireRunLock(home, run.id);
  if (!releaseLock) throw new TogmalError('busy', `"${run.name}" is running already.`);
  try {
    setCancelled(db, run.id, false);
    await new Runner(context, run, report).execute();
  } finally {
    releaseLock();
    if (!findRun(db, run.id)) removeRunLock(home, run.id);
  }
}
