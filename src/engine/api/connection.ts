import { toErrorData } from '../../shared/errors.ts';
import type { Engine } from './engine.ts';
import type { ClientMessage, EngineMessage } from '../../shared/protocol.ts';

export interface Connection {
  receive(message: ClientMessage): void;
  /** Stops sending messages to the client. Jobs keep running, so that a reloaded window can resubscribe to them. */
  close(): void;
}

/** Serves one engine client over any message channel; `sendMessage` delivers replies and events. */
export function connectClient(engine: Engine, sendMessage: (message: EngineMessage) => void): Connection {
  const pendingCalls = new Map<number, AbortController>();
  const unsubscribe = engine.subscribe(sendMessage);

  async function handleCall(id: number, name: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    pendingCalls.set(id, controller);
    const sendReply = (message: EngineMessage) => pendingCalls.has(id) && sendMessage(message);
    try {
      const result = await engine.callUnchecked(name, input, {
        signal: controller.signal,
        onProgress: (status) => sendReply({ type: 'progress', id, status }),
      });
      sendReply({ type: 'result', id, result });
    } catch (error) {
      sendReply({ type: 'error', id, error: toErrorData(error) });
    } finally {
      pendingCalls.delete(id);
    }
  }

  return {
    receive(message) {
      if (message.type === 'call') void handleCall(message.id, message.name, message.input);
      else pendingCalls.get(message.id)?.abort();
    },
    close() {
      unsubscribe();
      pendingCalls.clear();
    },
  };
}
