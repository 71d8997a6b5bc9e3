import type { ServerModel } from './chat.ts';
import { withClient, type ServerInfo } from './client.ts';

/** The servers that use each port by default. */
const SERVER_NAMES: Record<number, string> = {
  11434: 'Ollama',
  1234: 'LM Studio',
  8080: 'llama-server',
  9931: 'llama-server',
  8000: 'vLLM',
};
const PROBE_TIMEOUT_MS = 3000;

export interface DiscoveredServer {
  /** A suggested endpoint name. */
  name: string;
  url: string;
  api: ServerInfo['api'];
  models: ServerModel[];
}

/** `TOGMAL_DISCOVERY_PORTS`, a comma-separated list, replaces the default ports. */
function listDefaultPorts(): number[] {
  const ports = process.env.TOGMAL_DISCOVERY_PORTS?.split(',') ?? Object.keys(SERVER_NAMES);
  return ports.map(Number).filter((port) => Number.isInteger(port) && port > 0 && port < 65_536);
}

/** Asks each port of 127.0.0.1 for its models. Sends no prompt and no key. */
export async function discoverServers(
  ports = listDefaultPorts(),
  signal?: AbortSignal,
): Promise<DiscoveredServer[]> {
  const probes = ports.map(async (port) => {
    const endpoint = {
      name: SERVER_NAMES[port] ?? `Port ${port}`,
      url: `http://127.0.0.1:${port}`,
      keyEnv: null,
      allowRemote: false,
    };
    const info = await withClient(endpoint, (client) =>
      client.getServerInfo({ timeoutMs: PROBE_TIMEOUT_MS, signal }),
    ).catch(() => undefined);
    if (!info?.models) return [];
    return [
      {
        name: info.api === 'ollama' ? 'Ollama' : endpoint.name,
        url: endpoint.url,
        api: info.api,
        models: info.models,
      },
    ];
  });
  return (await Promise.all(probes)).flat();
}
