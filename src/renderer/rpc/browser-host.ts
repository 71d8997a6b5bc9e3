import { decode, encode } from 'cbor-x/index-no-eval';
import { TogmalError, type ErrorCode } from '../../shared/errors.ts';
import type { EngineMessage, FileHandle } from '../../shared/protocol.ts';
import type { EngineListener, Host } from './host.ts';

const SERVER_UNREACHABLE_MESSAGE =
  'The server is not answering. Run `togmal serve` again and open the address that it prints.';

// All URLs here are relative to the page URL, which contains the launch token.

function openSocket({ onMessage, onStopped }: EngineListener): Promise<WebSocket> {
  const socket = new WebSocket(new URL('engine', location.href.replace(/^http/, 'ws')));
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => onMessage(decode(new Uint8Array(data)) as EngineMessage);
  socket.onclose = () => onStopped(SERVER_UNREACHABLE_MESSAGE);
  return new Promise((resolve) => (socket.onopen = () => resolve(socket)));
}

async function fetchJson<Result>(url: string, options?: RequestInit): Promise<Result> {
  const response = await fetch(url, options).catch((cause: unknown) => {
    throw new TogmalError('engine-stopped', SERVER_UNREACHABLE_MESSAGE, { cause });
  });
  if (response.ok) return (await response.json()) as Result;
  const { error, code = 'internal' } = (await response.json()) as { error: string; code?: ErrorCode };
  throw new TogmalError(code, error);
}

/** Files with the same `batchId` are stored in one server directory, as a multi-file evaluation log requires. */
function uploadFile(batchId: string, name: string, body?: Blob): Promise<FileHandle> {
  const headers = { 'Content-Type': 'application/octet-stream' };
  return fetchJson(`files?${new URLSearchParams({ batch: batchId, name })}`, {
    method: 'POST',
    headers,
    body,
  });
}

function openFilePicker(
  options: Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>,
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

function triggerDownload(href: string, name: string): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

let dropBatchId: string | undefined;

/** The files of one drop event are passed in synchronously, so they share `dropBatchId`. */
async function uploadDroppedFile(file: File): Promise<FileHandle> {
  const batchId = (dropBatchId ??= crypto.randomUUID());
  queueMicrotask(() => (dropBatchId = undefined));
  // A dropped directory is indistinguishable from a file until reading it fails.
  await file
    .stream()
    .getReader()
    .read()
    .catch((cause: unknown) => {
      throw new TogmalError(
        'bad-file',
        `${file.name} cannot be read. If it is a directory, drop the files in it.`,
        { cause },
      );
    });
  return uploadFile(batchId, file.name, file);
}

export const browserHost: Host = {
  connect(listener) {
    const openConnection = () =>
      openSocket({
        ...listener,
        onStopped(reason) {
          socket = null;
          listener.onStopped(reason);
        },
      });
    let socket: Promise<WebSocket> | null = openConnection();
    return (message) =>
      void (socket ??= openConnection()).then((connectedSocket) =>
        connectedSocket.send(new Uint8Array(encode(message))),
      );
  },
  async pickFiles({ extensions, multiple = false }) {
    const files = await openFilePicker({
      multiple,
      accept: extensions.map((extension) => `.${extension}`).join(),
    });
    const batchId = crypto.randomUUID();
    return Promise.all(files.map((file) => uploadFile(batchId, file.name, file)));
  },
  async pickDirectory() {
    const files = await openFilePicker({ webkitdirectory: true });
    if (files.length === 0) return null;
    const batchId = crypto.randomUUID();
    for (const file of files) await uploadFile(batchId, file.webkitRelativePath, file);
    const [name] = files[0].webkitRelativePath.split('/');
    return fetchJson(`folder?${new URLSearchParams({ batch: batchId, name })}`);
  },
  getFileHandle: uploadDroppedFile,
  async saveAs(suggestedName, write) {
    const file = await uploadFile(crypto.randomUUID(), suggestedName);
    await write(file);
    triggerDownload(`files/${encodeURIComponent(file.id)}`, suggestedName);
    return true;
  },
  async saveBlob(suggestedName, blob) {
    const url = URL.createObjectURL(blob);
    triggerDownload(url, suggestedName);
    URL.revokeObjectURL(url);
    return true;
  },
  onMenuCommand: () => () => {},
  getMcpLaunch: () => fetchJson('mcp-launch'),
};
