import type { ServerState, ServerConfig } from '../preload/bridge.ts';
import { getErrorMessage } from '../shared/errors.ts';
import type { EngineProcess } from './engine-process.ts';
import { readPreferences, updatePreferences } from './preferences.ts';

/** Request handlers for the HTTP server. Its configuration is persisted, and reapplied whenever the engine starts. */
export function createServerHandlers(engine: EngineProcess) {
  async function applyConfig(config: ServerConfig): Promise<ServerState> {
    try {
      const server = await engine.runCommand('setServerPort', config.enabled ? config.port : null);
      return { ...config, ...server, problem: null };
    } catch (error) {
      return { ...config, problem: getErrorMessage(error) };
    }
  }

  let state: Promise<ServerState>;
  engine.on('started', () => {
    state = applyConfig(readPreferences().server);
  });

  return {
    getServerState: () => state,
    configureServer({ enabled, port }: ServerConfig) {
      updatePreferences({ server: { enabled, port } });
      return (state = applyConfig({ enabled, port }));
    },
  };
}
