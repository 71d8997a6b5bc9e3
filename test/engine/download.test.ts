import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { downloadFile } from '../../src/engine/download/download.ts';
import { fetchPinnedFile } from '../../src/engine/download/fetch-pinned.ts';
import { ensureModelFiles } from '../../src/engine/encoders/model-files.ts';
import { createTempDirectory } from '../support/files.ts';

const content = Buffer.from('question,answer\n'.repeat(1000));
const file = {
  path: 'owner/repo/abc/My Results.csv',
  sha256: createHash('sha256').update(content).digest('hex'),
  bytes: content.length,
};
const fastRetryOptions = { ...file, retryMs: 1 };

type Reply = (response: ServerResponse) => void;
const sendFullBody: Reply = (response) => response.end(content);
const createStatusReply =
  (code: number, headers = {}): Reply =>
  (response) =>
    response.writeHead(code, headers).end();
const sendPartialBody = (response: ServerResponse, onWritten?: () => void) =>
  response.writeHead(200, { 'content-length': content.length }).write(content.subarray(0, 100), onWritten);

/** Starts a loopback server that sends `replies` in order, and repeats the last one for all later requests. */
async function startMockServer(...replies: Reply[]) {
  const requests: { url: string; timestampMs: number }[] = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, timestampMs: Date.now() });
    replies[Math.min(requests.length, replies.length) - 1](response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, requests, server };
}

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

describe('download', () => {
  it('gives the bytes and reports progress up to their number', async () => {
    const reportedByteCounts: number[] = [];
    const { url } = await startMockServer(sendFullBody);
    expect(await downloadFile(url, { ...file, onBytes: (bytes) => reportedByteCounts.push(bytes) })).toEqual(
      content,
    );
    expect(reportedByteCounts.at(-1)).toBe(content.length);
  });

  it.each<[string, Reply]>([
    ['a 500', createStatusReply(500)],
    ['a 429', createStatusReply(429, { 'retry-after': '0' })],
    ['a connection reset', (response) => sendPartialBody(response, () => response.destroy())],
    ['a body that ends early', (response) => response.end(content.subarray(0, 100))],
    ['a stall in the body', sendPartialBody],
    ['a stall before the headers', () => undefined],
  ])('retries after %s', async (_, fault) => {
    const { url, requests } = await startMockServer(fault, sendFullBody);
    expect(await downloadFile(url, { ...fastRetryOptions, stallMs: 500 })).toEqual(content);
    expect(requests.length).toBeGreaterThan(1);
  });

  it('waits as long as Retry-After asks', async () => {
    const { url, requests } = await startMockServer(
      createStatusReply(429, { 'retry-after': '1' }),
      sendFullBody,
    );
    await downloadFile(url, fastRetryOptions);
    expect(requests[1].timestampMs - requests[0].timestampMs).toBeGreaterThan(900);
  });

  it.each<[string, Reply, number]>([
    ['HTTP 500', createStatusReply(500), 4],
    ['HTTP 404', createStatusReply(404), 1],
    ['paused until', createStatusReply(429, { 'retry-after': '3600' }), 1],
    [
      'paused until',
      createStatusReply(503, { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() }),
      1,
    ],
    ['SHA-256 checksum', (response) => response.end(Buffer.alloc(content.length)), 1],
    ['SHA-256 checksum', (response) => response.write(Buffer.alloc(content.length + 1)), 1],
  ])('fails with "%s"', async (cause, fault, attemptCount) => {
    const { url, requests } = await startMockServer(fault);
    await expect(downloadFile(url, fastRetryOptions)).rejects.toMatchObject({
      code: 'download-failed',
      message: expect.stringContaining(cause),
    });
    expect(requests).toHaveLength(attemptCount);
  });

  it('goes through the proxy of the environment, except to hosts that it exempts', async () => {
    const origin = await startMockServer(sendFullBody);
    const proxy = await startMockServer(createStatusReply(502));
    let tunnelCount = 0;
    proxy.server.on('connect', (_request, socket) => {
      tunnelCount++;
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const upstream = connect(origin.port, '127.0.0.1');
      socket
        .on('error', () => upstream.destroy())
        .pipe(upstream.on('error', () => socket.destroy()))
        .pipe(socket);
    });
    vi.stubEnv('HTTP_PROXY', proxy.url);
    expect(await downloadFile(origin.url, fastRetryOptions)).toEqual(content);
    expect(tunnelCount).toBe(1);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    await downloadFile(origin.url, fastRetryOptions);
    expect(tunnelCount).toBe(1);
  });
});

it('downloads the model from HF_ENDPOINT', async () => {
  const { url, requests } = await startMockServer(createStatusReply(404));
  vi.stubEnv('HF_ENDPOINT', `${url}/hub/`);
  await expect(ensureModelFiles(createTempDirectory(), () => undefined)).rejects.toThrow('404');
  expect(requests.map((request) => request.url)).toEqual([
    expect.stringMatching(/^\/hub\/Xenova\/all-MiniLM-L6-v2\/resolve\/\w{40}\/config.json$/),
  ]);
});

describe('fetchPinned', () => {
  it('downloads a file once, and again only if the cached copy is corrupt', async () => {
    const { url, requests } = await startMockServer(sendFullBody);
    const options = { mirror: `${url}/`, cacheDir: join(createTempDirectory(), 'downloads') };
    await fetchPinnedFile(file, options);
    expect(await fetchPinnedFile(file, options)).toEqual(content);
    expect(requests.map((request) => request.url)).toEqual(['/owner/repo/abc/My%20Results.csv']);
    writeFileSync(join(options.cacheDir, file.sha256), 'damaged');
    expect(await fetchPinnedFile(file, options)).toEqual(content);
    expect(requests).toHaveLength(2);
  });

  it('caches nothing after a failed download', async () => {
    const cacheDir = createTempDirectory();
    const { url } = await startMockServer((response) => response.end(Buffer.alloc(content.length)));
    await expect(fetchPinnedFile(file, { mirror: url, cacheDir })).rejects.toThrow('checksum');
    expect(readdirSync(cacheDir)).toEqual([]);
  });

  it('also verifies files from a directory mirror', async () => {
    const fetchFromDirectory = (files: Record<string, Buffer | string>) =>
      fetchPinnedFile(file, { mirror: createTempDirectory(files), cacheDir: createTempDirectory() });
    expect(await fetchFromDirectory({ [file.path]: content })).toEqual(content);
    await expect(fetchFromDirectory({ [file.path]: 'other' })).rejects.toThrow('checksum');
    await expect(fetchFromDirectory({})).rejects.toMatchObject({ code: 'download-failed' });
  });
});
