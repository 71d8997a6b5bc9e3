import { z } from 'zod';
import { getEndpoint, listEndpoints, removeEndpoint, saveEndpoint } from '../../llm/endpoint-store.ts';
import {
  endpointUrlSchema,
  isLoopbackUrl,
  keyEnvSchema,
  requireHostConsent,
  type Endpoint,
} from '../../llm/endpoint.ts';
import { nameSchema } from '../../storage/names.ts';
import { defineOperation } from '../define-operation.ts';

const LIST_TIMEOUT_MS = 5000;

export interface EndpointSummary extends Endpoint {
  /** True for an address that is not loopback. Mark it wherever it is used. */
  isRemote: boolean;
  /** True for a remote endpoint without consent, as after a restore. Add it again with `allowRemote`. */
  needsConsent: boolean;
  /** True when `keyEnv` names a variable that this process lacks. */
  isKeyMissing: boolean;
}

function summarizeEndpoint(endpoint: Endpoint): EndpointSummary {
  const { url, allowRemote, keyEnv } = endpoint;
  const isRemote = !isLoopbackUrl(url);
  return {
    ...endpoint,
    isRemote,
    needsConsent: isRemote && !allowRemote,
    isKeyMissing: keyEnv !== null && !process.env[keyEnv],
  };
}

/** A change emits `workspace-changed` for the collection `endpoints`. */
export const endpointOperations = {
  /** Contacts no server. */
  'endpoints.list': defineOperation({
    input: z.object({}),
    run: ({ workspace }) => listEndpoints(workspace.db).map(summarizeEndpoint),
  }),

  /**
   * Adds an endpoint, or replaces the one called `name`; that is also how consent is given and withdrawn. Contacts no
   * server. Throws `needs-consent` for an address that is not loopback, unless `allowRemote`. On a loopback
   * endpoint, `allowRemote` allows Ollama's cloud models.
   */
  'endpoints.add': defineOperation({
    input: z.strictObject({
      name: nameSchema,
      url: endpointUrlSchema,
      keyEnv: keyEnvSchema.nullable().default(null),
      allowRemote: z.boolean().default(false),
    }),
    run({ workspace, emit }, endpoint) {
      requireHostConsent(endpoint);
      const saved = saveEndpoint(workspace.db, endpoint);
      emit({ type: 'workspace-changed', collection: 'endpoints' });
      return summarizeEndpoint(saved);
    },
  }),

  /** Its runs are kept, and one in progress stops. */
  'endpoints.remove': defineOperation({
    input: z.object({ name: z.string() }),
    run({ workspace, emit }, { name }) {
      removeEndpoint(workspace.db, name);
      emit({ type: 'workspace-changed', collection: 'endpoints' });
    },
  }),

  /**
   * Probes the usual loopback ports of Ollama, LM Studio, llama-server and vLLM, and adds nothing. `addedAs` names
   * the endpoint that already has a server's address. `TOGMAL_DISCOVERY_PORTS` replaces the default `ports`.
   */
  'endpoints.discover': defineOperation({
    input: z.object({ ports: z.array(z.int().min(1).max(65_535)).max(32).optional() }),
    async run({ workspace }, { ports }, signal) {
      const { discoverServers } = await import('../../llm/discover.ts');
      const servers = await discoverServers(ports, signal);
      const loopbackEndpoints = listEndpoints(workspace.db).filter(({ url }) => isLoopbackUrl(url));
      return servers.map((server) => ({
        ...server,
        addedAs:
          loopbackEndpoints.find(({ url }) => new URL(url).port === new URL(server.url).port)?.name ?? null,
      }));
    },
  }),

  /**
   * Asks the server for its models; `models` is empty if it lists none. Throws `endpoint-failed` within seconds if it
   * is down, and `needs-consent` for a remote one without consent. A model with `needsConsent` is a cloud model that
   * cannot be run yet, and `isRemote` marks every model whose prompts leave this machine.
   */
  'endpoints.models': defineOperation({
    input: z.object({ name: z.string() }),
    async run({ workspace }, { name }, signal) {
      const { withClient } = await import('../../llm/client.ts');
      const endpoint = getEndpoint(workspace.db, name);
      const { api, models } = await withClient(endpoint, (client) =>
        client.getServerInfo({ timeoutMs: LIST_TIMEOUT_MS, signal }),
      );
      return {
        api,
        models: (models ?? []).map(({ name, isCloud }) => ({
          name,
          isCloud,
          isRemote: isCloud || !isLoopbackUrl(endpoint.url),
          needsConsent: isCloud && !endpoint.allowRemote,
        })),
      };
    },
  }),
};
