import { z } from 'zod';
import { splitReasoning } from '../../core/grading/final-answer.ts';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';
import { getSystemErrorCode } from '../storage/errors.ts';
import type { ChatRequest, ChatResponse, ServerModel, TextDelta } from './chat.ts';
import { requireConsent, type Endpoint } from './endpoint.ts';
import { IdleTimeoutError, startTimeout } from './idle-timeout.ts';
import { hasCloudSuffix, ollamaAdapter, parseOllamaModels } from './ollama.ts';
import { openAiAdapter, parseOpenAiModels } from './openai.ts';
import { isBusyStatus, isConnectionLost, retryRequest, type RequestOptions } from './retry.ts';
import { HttpStatusError, shortenMessage } from './server-error.ts';
import { Transport } from './transport.ts';

/** In characters. It stops a server that ignores the token limit. */
const MAX_RESPONSE_LENGTH = 1_000_000;
/** Shorter keys, such as "ollama", are placeholders that a response may contain by chance. */
const MIN_SECRET_KEY_LENGTH = 12;

export interface ServerInfo {
  api: 'ollama' | 'openai';
  /** Null if the server does not list its models. */
  models: ServerModel[] | null;
}

export interface ChatOptions extends RequestOptions {
  /** Receives the text as it arrives, inline reasoning included. */
  onText?: (delta: TextDelta) => void;
}

/** A connection to one endpoint. Errors that affect every request throw; a single request's error is returned. */
export class ModelClient {
  readonly endpoint: Endpoint;
  readonly #transport: Transport;
  readonly #ollamaUrl: string;
  readonly #openAiUrl: string;
  #info: Promise<ServerInfo> | undefined;

  constructor(endpoint: Endpoint) {
    const { url } = endpoint;
    this.endpoint = endpoint;
    this.#transport = new Transport(endpoint);
    this.#ollamaUrl = `${url.replace(/\/v1$/, '')}/api`;
    this.#openAiUrl = new URL(url).pathname === '/' ? `${url}/v1` : url;
  }

  /** Detects the API once per client. Ollama is tried first, even for a `/v1` URL: only it marks cloud models. */
  getServerInfo(options: RequestOptions): Promise<ServerInfo> {
    const detect = async (): Promise<ServerInfo> => {
      const models = parseOllamaModels(await this.#getJson(`${this.#ollamaUrl}/tags`, options, [401, 403]));
      if (models) return { api: 'ollama', models };
      return {
        api: 'openai',
        models: parseOpenAiModels(await this.#getJson(`${this.#openAiUrl}/models`, options)) ?? null,
      };
    };
    return (this.#info ??= detect());
  }

  /** Throws `needs-consent` for a cloud model that the user has not allowed, and `not-found` if Ollama lacks it. */
  async resolveModel(name: string, options: RequestOptions): Promise<ServerModel> {
    const { api, models } = await this.getServerInfo(options);
    const spellings = [name, `${name}:latest`].map((spelling) => spelling.toLowerCase());
    const listed = models?.find((model) => spellings.includes(model.name.toLowerCase()));
    const model = listed ?? { name, isCloud: hasCloudSuffix(name), digest: null };
    if (model.isCloud) requireConsent(this.endpoint, `${name} is an Ollama cloud model`);
    // An unlisted name could be another spelling of a cloud model.
    if (listed || model.isCloud || api === 'openai') return model;
    const available = models?.length
      ? `It has: ${models.map((other) => other.name).join(', ')}.`
      : 'Get one with "ollama pull".';
    throw new TogmalError(
      'not-found',
      `Endpoint "${this.endpoint.name}" has no model "${name}". ${available}`,
    );
  }

  async chat(request: ChatRequest, options: ChatOptions): Promise<ChatResponse> {
    await this.resolveModel(request.model, options);
    const isOllama = (await this.getServerInfo(options)).api === 'ollama';
    const [adapter, url] = isOllama
      ? [ollamaAdapter, `${this.#ollamaUrl}/chat`]
      : [openAiAdapter, `${this.#openAiUrl}/chat/completions`];
    const startMs = performance.now();
    const received = { text: '', reasoning: '' };
    let finishReason: string | undefined;
    let error: string | null = null;
    let timeout: ReturnType<typeof startTimeout> | undefined;
    try {
      const { body, headers } = await retryRequest(() => {
        timeout?.clear();
        timeout = startTimeout(options);
        return this.#transport.request(url, timeout.signal, adapter.buildBody(request));
      }, options);
      for await (const chunk of adapter.readChunks(body, String(headers['content-type']))) {
        const { text, reasoning } = chunk;
        finishReason ??= chunk.finishReason;
        if (text === '' && reasoning === '') continue;
        timeout?.refresh();
        received.text += text;
        received.reasoning += reasoning;
        options.onText?.({ text, reasoning });
        if (received.text.length + received.reasoning.length <= MAX_RESPONSE_LENGTH) continue;
        finishReason = 'length';
        break;
      }
      if (finishReason === undefined) error = 'The response was cut off before its end.';
      else if (/^(?:abort|error|content_filter|unload)$/.test(finishReason))
        error = `The server ended the response: ${finishReason}.`;
    } catch (cause) {
      if (options.signal?.aborted || isEndpointFault(cause)) throw this.#toEndpointError(cause, options);
      if (finishReason === undefined) error = `The server ${this.#describeFault(cause, options)}.`;
    } finally {
      timeout?.abort();
    }
    const redact = (text: string) => this.#transport.redactKey(text, MIN_SECRET_KEY_LENGTH);
    const inline = splitReasoning(redact(received.text));
    return {
      text: inline.text,
      reasoning: (redact(received.reasoning) + inline.reasoning).trim(),
      isTruncated: finishReason === 'length',
      error,
      durationMs: Math.round(performance.now() - startMs),
    };
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  /** Undefined if the server lacks the route: a body that is not JSON, or a status that says so. */
  async #getJson(url: string, options: RequestOptions, ignoredStatuses: number[] = []): Promise<unknown> {
    try {
      return await retryRequest(async () => {
        const timeout = startTimeout(options);
        return this.#transport
          .request(url, timeout.signal)
          .then(({ body }) => body.json())
          .finally(timeout.clear);
      }, options);
    } catch (error) {
      const status = error instanceof HttpStatusError ? error.status : 0;
      if (error instanceof SyntaxError || [400, 404, 405, ...ignoredStatuses].includes(status))
        return undefined;
      throw this.#toEndpointError(error, options);
    }
  }

  /** A predicate that completes "The server …". */
  #describeFault(error: unknown, { timeoutMs }: RequestOptions): string {
    const detail = shortenMessage(this.#transport.redactKey(getErrorMessage(error)));
    if (error instanceof IdleTimeoutError) return `sent no text for ${timeoutMs / 1000} s`;
    if (isConnectionLost(error)) return 'closed the connection before the end of its response';
    if (error instanceof SyntaxError || error instanceof z.ZodError) return 'sent a malformed response';
    if (isBusyStatus(error))
      return `is loading or rate-limited for longer than the timeout of ${timeoutMs / 1000} s (${detail})`;
    if (error instanceof HttpStatusError) return `returned ${detail}`;
    return isUnreachable(error)
      ? `cannot be reached (${getSystemErrorCode(error)}). Check that it is running`
      : `failed: ${detail}`;
  }

  #toEndpointError(error: unknown, options: RequestOptions): TogmalError {
    if (options.signal?.aborted) return new TogmalError('cancelled', 'The request was cancelled.');
    const { name, url } = this.endpoint;
    return new TogmalError(
      'endpoint-failed',
      `Endpoint "${name}" at ${url} ${this.#describeFault(error, options)}.`,
    );
  }
}

const isUnreachable = (error: unknown) =>
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|EADDRNOTAVAIL|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL|TLS/.test(
    getSystemErrorCode(error),
  );

/** Whether the next request would fail in the same way, whatever its prompt. */
const isEndpointFault = (error: unknown) =>
  isUnreachable(error) ||
  isBusyStatus(error) ||
  (error instanceof HttpStatusError &&
    (error.status < 400 || [401, 402, 403, 404, 405].includes(error.status)));

/** Opens a client for `endpoint`, and closes it after `callback`. */
export async function withClient<Result>(
  endpoint: Endpoint,
  callback: (client: ModelClient) => Promise<Result>,
): Promise<Result> {
  const client = new ModelClient(endpoint);
  try {
    return await callback(client);
  } finally {
    await client.close();
  }
}
