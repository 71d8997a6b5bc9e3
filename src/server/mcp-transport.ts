import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

/** A stdio transport that stays open after the end of its input, where the SDK's would drop the pending requests. */
export class DrainingStdioTransport extends StdioServerTransport {
  readonly #input: PassThrough;
  readonly #pendingIds = new Set<unknown>();
  readonly #events = new EventEmitter();

  constructor() {
    const input = new PassThrough();
    super(input);
    this.#input = input;
  }

  override async start(): Promise<void> {
    const deliver = this.onmessage;
    this.onmessage = (message) => {
      this.#trackRequest(message);
      deliver?.(message);
    };
    await super.start();
    process.stdin.pipe(this.#input, { end: false });
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    try {
      await super.send(message);
    } finally {
      if (!('method' in message)) this.#settleRequest(message.id);
    }
  }

  override async close(): Promise<void> {
    await super.close();
    // The SDK also closes on an oversized message or a broken stdout; the rest of the input is then discarded.
    process.stdin.unpipe(this.#input).resume();
    for (const id of this.#pendingIds) this.#settleRequest(id);
  }

  /** Resolves when the input has ended and every request has been answered or cancelled. */
  async waitUntilDrained(): Promise<void> {
    await finished(process.stdin);
    while (this.#pendingIds.size > 0) await once(this.#events, 'settled');
  }

  #trackRequest(message: JSONRPCMessage): void {
    if (!('method' in message)) return;
    if (message.method === 'notifications/cancelled') this.#settleRequest(message.params?.requestId);
    // A subscription is answered only when the connection closes.
    else if ('id' in message && message.method !== 'subscriptions/listen') this.#pendingIds.add(message.id);
  }

  #settleRequest(id: unknown): void {
    this.#pendingIds.delete(id);
    this.#events.emit('settled');
  }
}
