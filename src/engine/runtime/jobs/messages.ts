import type { ErrorData } from '../../../shared/errors.ts';
import type { Progress } from '../../../shared/progress.ts';
import type { TextErasedEvent } from '../../../shared/protocol.ts';
import type { EngineOptions } from '../paths.ts';

export interface JobRequest {
  name: string;
  /** The caller's unparsed input; the job process parses it again. */
  input: unknown;
  options: EngineOptions;
  files: Map<string, string>;
}

export type JobOutcome = { type: 'result'; result: unknown } | { type: 'error'; error: ErrorData };

export type JobMessage = { type: 'progress'; progress: Progress } | TextErasedEvent | JobOutcome;
