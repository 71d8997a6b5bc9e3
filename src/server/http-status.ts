import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ErrorCode } from '../shared/errors.ts';

const HTTP_STATUS_BY_ERROR_CODE: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  'invalid-input': 400,
  'not-found': 404,
  'too-large': 413,
  'model-unavailable': 503,
  busy: 503,
};

export const getHttpStatus = (code: ErrorCode): ContentfulStatusCode =>
  HTTP_STATUS_BY_ERROR_CODE[code] ?? 500;
