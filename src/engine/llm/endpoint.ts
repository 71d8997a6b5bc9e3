import { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';

/** An Ollama or OpenAI-compatible server. */
export interface Endpoint {
  name: string;
  /** Without a trailing slash. */
  url: string;
  /** The environment variable that holds the API key. The key itself is never stored. */
  keyEnv: string | null;
  /** The user's consent to send prompts off this machine through this endpoint. */
  allowRemote: boolean;
}

/** `URL` has already normalized other spellings of an address, such as `127.1`. */
export const isLoopbackUrl = (url: string): boolean =>
  /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

// These messages never quote the value, which may be a key given by mistake.
export const endpointUrlSchema = z
  .string()
  .trim()
  .max(2000)
  .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), {
    error: 'url must start with http:// or https://, such as http://127.0.0.1:11434',
    abort: true,
  })
  .refine(
    (url) => {
      const { username, password, search, hash } = new URL(url);
      return username + password + search + hash === '';
    },
    {
      error: 'url cannot have credentials, a query or a fragment. Put a key in an environment variable',
      abort: true,
    },
  )
  .transform((url) => {
    const { origin, pathname } = new URL(url);
    return origin + pathname.replace(/\/+$/, '').replace(/\/(?:chat\/completions|api\/chat)$/, '');
  });

export const keyEnvSchema = z.string().regex(/^[A-Z_][A-Z0-9_]{0,99}$/, {
  error: 'keyEnv must be the upper-case name of an environment variable, such as MY_API_KEY, and not the key',
});

/** Throws `needs-consent` unless the user has allowed `endpoint` to send prompts off this machine. */
export function requireConsent({ name, url, keyEnv, allowRemote }: Endpoint, cause: string): void {
  if (allowRemote) return;
  const command = `togmal endpoint add "${name}" ${url} --allow-remote${keyEnv ? ` --key-env ${keyEnv}` : ''}`;
  throw new TogmalError(
    'needs-consent',
    `${cause}, so prompts would leave this machine. Nothing was sent. To allow that, give consent in Settings, or run: ${command}`,
  );
}

export function requireHostConsent(endpoint: Endpoint): void {
  if (!isLoopbackUrl(endpoint.url))
    requireConsent(endpoint, `${new URL(endpoint.url).host} is not a loopback address`);
}
