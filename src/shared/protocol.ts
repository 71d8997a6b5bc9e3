import type { ErrorData } from './errors.ts';
import type { JobStatus } from './progress.ts';

/** Opaque handle of a user-selected file. Only a file dialog, a command-line argument or an upload creates one. */
export interface FileHandle {
  id: string;
  name: string;
}

export type ClientMessage =
  { type: 'call'; id: number; name: string; input: unknown } | { type: 'cancel'; id: number };

export type ModelStatus =
  | { state: 'loading' }
  | { state: 'downloading'; done: number; total: number }
  | { state: 'ready' }
  | { state: 'failed'; message: string };

/** Removed text has been erased from the databases. `safetyCopies` names the files in the home that may still hold it. */
export interface TextErasedEvent {
  type: 'text-erased';
  safetyCopies: string[];
}

/** An event broadcast to every client, regardless of which client caused it. */
export type EngineEvent =
  | { type: 'jobs'; jobs: JobStatus[] }
  | { type: 'model'; status: ModelStatus }
  | { type: 'bank-changed' }
  /** More text of a response to `measure.try`, to append. `model` is an index into that call's `models`. */
  | { type: 'response-text'; tryId: string; model: number; sample: number; text: string; reasoning: string }
  | TextErasedEvent
  /** Presets, suites, runs or history changed; `collection` is null when another process did it. */
  | { type: 'workspace-changed'; collection: string | null };

export type EngineMessage =
  | { type: 'progress'; id: number; status: JobStatus }
  | { type: 'result'; id: number; result: unknown }
  | { type: 'error'; id: number; error: ErrorData }
  | EngineEvent;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (status: JobStatus) => void;
}
