import { fromErrorData, TogmalError } from '../../shared/errors.ts';
import type { OperationInput, OperationName, OperationOutput } from '../../engine/api/operations.ts';
import type { CallOptions, EngineEvent } from '../../shared/protocol.ts';
import { connectClient } from './platform.ts';
import { snapshotState } from './snapshot.svelte.ts';

interface PendingCall extends Pick<CallOptions, 'onProgress'> {
  resolve(result: unknown): void;
  reject(error: TogmalError): void;
}

const pendingCalls = new Map<number, PendingCall>();
const listeners = new Set<(event: EngineEvent) => void>();

let nextId = 0;

function emitEvent(event: EngineEvent): void {
  for (const listener of listeners) listener(event);
}

const postToEngine = connectClient({
  onMessage(message) {
    if (message.type === 'progress') pendingCalls.get(message.id)?.onProgress?.(message.status);
    else if (message.type === 'result') pendingCalls.get(message.id)?.resolve(message.result);
    else if (message.type === 'error') pendingCalls.get(message.id)?.reject(fromErrorData(message.error));
    else emitEvent(message);
  },
  onStopped(reason) {
    for (const call of pendingCalls.values()) call.reject(new TogmalError('engine-stopped', reason));
    emitEvent({ type: 'jobs', jobs: [] });
  },
});

/** Runs one of the engine's operations. Rejects with a `TogmalError`. */
export async function callOperation<Name extends OperationName>(
  name: Name,
  input: OperationInput<Name>,
  { signal, onProgress }: CallOptions = {},
): Promise<OperationOutput<Name>> {
  if (signal?.aborted) throw new TogmalError('cancelled', 'Cancelled.');
  const id = nextId++;
  const cancelCall = () => postToEngine({ type: 'cancel', id });
  signal?.addEventListener('abort', cancelCall);
  try {
    return (await new Promise((resolve, reject) => {
      pendingCalls.set(id, { resolve, reject, onProgress });
      postToEngine({ type: 'call', id, name, input: snapshotState(input) });
    })) as OperationOutput<Name>;
  } finally {
    pendingCalls.delete(id);
    signal?.removeEventListener('abort', cancelCall);
  }
}

/** Returns an unsubscribe function. */
export function onEngineEvent(listener: (event: EngineEvent) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
