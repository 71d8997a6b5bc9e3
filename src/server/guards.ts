import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Rejects requests from other web origins. The `Host` check prevents DNS rebinding; the `Origin` and
 * `Sec-Fetch-Site` checks reject cross-origin browser requests. Non-browser clients send neither of those two
 * headers.
 */
export const requireSameOrigin: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('Host') ?? '';
  const origin = context.req.header('Origin');
  if (!LOOPBACK_HOST.test(host)) {
    throw new HTTPException(403, { message: 'The Host header must be 127.0.0.1 or localhost' });
  }
  const isCrossOrigin = origin !== undefined && origin !== `http://${host}`;
  // Top-level navigation to the printed URL is allowed from any site, such as a web-based terminal.
  const isCrossSiteSubresource =
    /^(cross|same)-site$/.test(context.req.header('Sec-Fetch-Site') ?? '') &&
    context.req.header('Sec-Fetch-Dest') !== 'document';
  if (isCrossOrigin || isCrossSiteSubresource) {
    throw new HTTPException(403, { message: 'Cross-origin requests are not allowed' });
  }
  await next();
};

/**
 * CSRF protection: a cross-origin request with either content type needs a CORS preflight, which this server
 * never approves.
 */
export function requireContentType(type: 'application/json' | 'application/octet-stream'): MiddlewareHandler {
  return async (context, next) => {
    if (context.req.header('Content-Type')?.split(';')[0].trim().toLowerCase() !== type) {
      throw new HTTPException(415, { message: `The Content-Type must be ${type}` });
    }
    await next();
  };
}

/** Compares in constant time. */
function assertToken(candidate: string, token: string): void {
  const [actual, expected] = [Buffer.from(candidate), Buffer.from(token)];
  if (actual.length !== expected.length || !timingSafeEqual(actual, expected)) {
    throw new HTTPException(401, {
      message: 'Invalid token: use the one that `togmal serve` printed, or that Settings shows',
    });
  }
}

/** Requires `token` as the route's `:token` parameter. */
export function requireToken(token: string): MiddlewareHandler {
  return async (context, next) => {
    assertToken(context.req.param('token') ?? '', token);
    await next();
  };
}

/** Whether the `authorization` header carries a bearer token. Throws if that is not `token`. */
export function hasBearerToken(authorization: string | undefined, token: string): boolean {
  const candidate = /^Bearer +(\S+)/i.exec(authorization ?? '')?.[1];
  if (candidate !== undefined) assertToken(candidate, token);
  return candidate !== undefined;
}
