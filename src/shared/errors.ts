import type { z } from 'zod';

export type ErrorCode =
  | 'invalid-input'
  | 'bad-file'
  | 'too-large'
  | 'not-found'
  | 'needs-full-bank'
  | 'download-failed'
  | 'model-unavailable'
  | 'endpoint-failed'
  | 'needs-consent'
  | 'busy'
  | 'cancelled'
  | 'damaged'
  | 'too-new'
  | 'incompatible'
  | 'storage'
  | 'engine-stopped'
  | 'internal';

/** The error type of all interfaces: a machine-readable `code` and a human-readable `message`. */
export class TogmalError extends Error {
  override readonly name = 'TogmalError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Serialized form of an error, for sending between processes. */
export interface ErrorData {
  code: ErrorCode;
  message: string;
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toErrorData(error: unknown): ErrorData {
  return { code: error instanceof TogmalError ? error.code : 'internal', message: getErrorMessage(error) };
}

export function fromErrorData({ code, message }: ErrorData): TogmalError {
  return new TogmalError(code, message);
}

/** Parses `value` with `schema`, or throws `invalid-input` with a message that names the invalid field. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const field = String(path.at(-1) ?? '');
  const startsWithField = message.toLowerCase().startsWith(field.toLowerCase());
  throw new TogmalError('invalid-input', startsWithField ? message : `${path.join('.')}: ${message}`);
}
