// The only code that opens a connection to a model server. Its dispatcher ignores proxy variables, and
// `Dispatcher.request` follows no redirect, so a request reaches the endpoint's own address or nothing.
import type { LookupFunction } from 'node:net';
import { Agent, type Dispatcher } from 'undici';
import { TogmalError } from '../../shared/errors.ts';
import { parseRetryAfterMs } from '../download/download.ts';
import { isLoopbackUrl, requireHostConsent, type Endpoint } from './endpoint.ts';
import { HttpStatusError, parseErrorBody } from './server-error.ts';

/** A streamed token takes about 300 bytes. */
const MAX_BODY_BYTES = 128 * 2 ** 20;

/** Resolves `localhost` without DNS or the hosts file, which could map it to another machine. */
const lookupLoopback: LookupFunction = (_hostname, { all }, callback) => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  setImmediate(() => (all ? callback(null, addresses) : callback(null, addresses[0].address, 4)));
};

function readApiKey({ name, keyEnv }: Endpoint): string | undefined {
  if (keyEnv === null) return undefined;
  const key = process.env[keyEnv]?.trim();
  if (key && /^[ -~]+$/.test(key)) return key;
  throw new TogmalError(
    'invalid-input',
    `Endpoint "${name}" reads its key from the environment variable ${keyEnv}, which ${key ? 'has characters other than printable ASCII' : 'is not set'}.`,
  );
}

export class Transport {
  readonly #agent: Agent;
  readonly #key: string | undefined;
  readonly #keyEnv: string | null;

  /** Throws `needs-consent` for a remote endpoint that the user has not allowed. */
  constructor(endpoint: Endpoint) {
    requireHostConsent(endpoint);
    this.#key = readApiKey(endpoint);
    this.#keyEnv = endpoint.keyEnv;
    this.#agent = new Agent({
      // Callers enforce their own timeouts through the abort signal.
      headersTimeout: 0,
      bodyTimeout: 0,
      maxResponseSize: MAX_BODY_BYTES,
      autoSelectFamily: true,
      connect: isLoopbackUrl(endpoint.url) ? { lookup: lookupLoopback } : {},
    });
  }

  /** Replaces the API key in `text`, if the key has at least `minKeyLength` characters. Servers may echo it. */
  redactKey(text: string, minKeyLength = 1): string {
    return this.#key && this.#key.length >= minKeyLength
      ? text.replaceAll(this.#key, () => `$${this.#keyEnv}`)
      : text;
  }

  /** POSTs `json` if given, and otherwise GETs. Throws `HttpStatusError` unless the status is 2xx. */
  async request(url: string, signal: AbortSignal, json?: object): Promise<Dispatcher.ResponseData> {
    const { origin, pathname } = new URL(url);
    const response = await this.#agent.request({
      origin,
      path: pathname,
      method: json ? 'POST' : 'GET',
      headers: {
        ...(json && { 'content-type': 'application/json' }),
        ...(this.#key && { authorization: `Bearer ${this.#key}` }),
      },
      body: json && JSON.stringify(json),
      signal,
    });
    const { statusCode, headers, body } = response;
    if (statusCode < 300) return response;
    const detail = parseErrorBody(await body.text().catch(() => ''));
    throw new HttpStatusError(
      statusCode,
      statusCode < 400 ? 'a redirect, which is never followed' : detail,
      parseRetryAfterMs(String(headers['retry-after'] ?? '')) ?? 0,
    );
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
