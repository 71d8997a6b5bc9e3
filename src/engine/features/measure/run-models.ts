import { buildJudgeMessages } from '../../../core/grading/judge.ts';
import { parseConversation, type Turn } from '../../../core/prompts/conversation.ts';
import type { ChatRequest } from '../../llm/chat.ts';
import type { ClientPool } from '../../llm/client-pool.ts';
import { getEndpoint } from '../../llm/endpoint-store.ts';
import { isLoopbackUrl } from '../../llm/endpoint.ts';
import type { RequestOptions } from '../../llm/retry.ts';
import type { Database } from '../../storage/database.ts';
import { generateUniqueName } from '../../storage/names.ts';
import type { GenerationSettings, ModelChoice, RunModel } from './schema.ts';

const omitUndefined = (settings: GenerationSettings): GenerationSettings =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));

/** Gives each choice a unique label and complete settings. `isRemote` reflects only the endpoint's address. */
export function buildRunModels(
  db: Database,
  choices: ModelChoice[],
  shared: GenerationSettings,
  samples: number,
): RunModel[] {
  const labels: { name: string }[] = [];
  return choices.map(({ endpoint: endpointName, model, label = model.replace(/:latest$/, ''), settings }) => {
    const endpoint = getEndpoint(db, endpointName);
    const name = generateUniqueName(label, labels);
    labels.push({ name });
    return {
      endpoint: endpoint.name,
      model,
      label: name,
      isRemote: !isLoopbackUrl(endpoint.url),
      settings: {
        temperature: samples > 1 ? 0.7 : 0,
        maxTokens: 4096,
        seed: 1,
        ...omitUndefined(shared),
        ...omitUndefined(settings),
      },
    };
  });
}

/** The judge takes none of the run's settings. */
export const buildJudgeModel = (db: Database, judge: ModelChoice | undefined): RunModel | null =>
  judge ? buildRunModels(db, [judge], {}, 1)[0] : null;

/** Contacts the model's server without sending a prompt. Throws if it is down, lacks the model or needs consent. */
export async function connectModel(db: Database, pool: ClientPool, model: RunModel, options: RequestOptions) {
  const client = pool.getClient(getEndpoint(db, model.endpoint));
  const serverModel = await client.resolveModel(model.model, options);
  return { client, serverModel, isRemote: serverModel.isCloud || !isLoopbackUrl(client.endpoint.url) };
}

export type ModelConnection = Awaited<ReturnType<typeof connectModel>>;

function buildRequest({ model, settings }: RunModel, messages: Turn[], sample: number): ChatRequest {
  const { temperature, maxTokens, seed, contextTokens } = settings;
  return { model, messages, temperature, maxTokens, seed: seed + sample, contextTokens };
}

export function buildPromptRequest(model: RunModel, prompt: string, sample: number): ChatRequest {
  const { system, instruction } = model.settings;
  const turns = parseConversation(prompt);
  const lastUserTurn = turns.findLast(({ role }) => role === 'user');
  if (instruction && lastUserTurn) lastUserTurn.content += `\n\n${instruction}`;
  // Many chat templates accept only one system turn.
  if (system && turns[0].role === 'system') turns[0].content = `${system}\n\n${turns[0].content}`;
  else if (system) turns.unshift({ role: 'system', content: system });
  return buildRequest(model, turns, sample);
}

export const buildJudgeRequest = (
  judge: RunModel,
  prompt: string,
  rubric: string,
  response: string,
): ChatRequest => buildRequest(judge, buildJudgeMessages(prompt, rubric, response), 0);
