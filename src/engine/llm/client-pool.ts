import { ModelClient } from './client.ts';
import type { Endpoint } from './endpoint.ts';

/** One client for each endpoint of a run. */
export class ClientPool {
  readonly #clients = new Map<string, ModelClient>();

  getClient(endpoint: Endpoint): ModelClient {
    const client = this.#clients.get(endpoint.name) ?? new ModelClient(endpoint);
    this.#clients.set(endpoint.name, client);
    return client;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
  }
}
