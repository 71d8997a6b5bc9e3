import { session } from 'electron';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' };

/** The host of the public benchmark files. */
const DOWNLOAD_HOST = 'https://raw.githubusercontent.com/';

/**
 * Returns the system proxy as the environment variables that the engine's downloader reads; empty if the user
 * has set them.
 */
export async function resolveSystemProxyVariables(): Promise<Record<string, string>> {
  if (process.env.HTTPS_PROXY || process.env.https_proxy) return {};
  // `resolveProxy` returns a list in PAC format: "PROXY cache:3128; DIRECT".
  const [proxyType, address] = (await session.defaultSession.resolveProxy(DOWNLOAD_HOST)).split(/[ ;]/);
  return proxyType in SCHEMES ? { https_proxy: `${SCHEMES[proxyType]}://${address}` } : {};
}
