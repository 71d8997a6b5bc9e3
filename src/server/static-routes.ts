import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

const SELF = "'self'";
const NONE = "'none'";
/** CSP hash of the empty string: Plotly inserts an empty style element, then adds its rules by script. */
const EMPTY_STRING_HASH = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

/** Serves the built renderer to both the desktop window and the browser. `basePath` is the mount path. */
export function createStaticRoutes(basePath = ''): Hono {
  return new Hono().get(
    '*',
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: [NONE],
        scriptSrc: [SELF],
        styleSrc: [SELF, EMPTY_STRING_HASH],
        // Plotly's image export loads a `blob:` or `data:` URL.
        imgSrc: [SELF, 'blob:', 'data:'],
        fontSrc: [SELF],
        connectSrc: [SELF],
        baseUri: [NONE],
        formAction: [NONE],
        frameAncestors: [NONE],
      },
    }),
    serveStatic({
      root: join(import.meta.dirname, '../renderer'),
      rewriteRequestPath: (path) => path.slice(basePath.length),
    }),
  );
}
