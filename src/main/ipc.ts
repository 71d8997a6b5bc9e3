import { ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import type { IpcChannel, DesktopMessage, DesktopRequests, DroppedFile } from '../preload/bridge.ts';
import type { EngineProcess } from './engine-process.ts';
import { APP_URL } from './window.ts';

export function sendToRenderer(window: BrowserWindow, message: DesktopMessage): void {
  if (!window.isDestroyed()) window.webContents.send('message' satisfies IpcChannel, message);
}

/** Connects the window's renderer to the engine and to the main process's `requestHandlers`. */
export function registerIpcHandlers(
  window: BrowserWindow,
  engine: EngineProcess,
  requestHandlers: DesktopRequests,
): void {
  /** Wraps `handler` to ignore messages from any frame but the app's main frame. Every IPC handler uses it. */
  function withSenderCheck<Input extends unknown[]>(handler: (...input: Input) => unknown) {
    return ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent, ...input: Input) => {
      const isTrustedSender =
        !window.isDestroyed() &&
        senderFrame === window.webContents.mainFrame &&
        senderFrame.url.startsWith(APP_URL);
      return isTrustedSender ? handler(...input) : undefined;
    };
  }

  ipcMain.on('connect' satisfies IpcChannel, (event) =>
    withSenderCheck(() => engine.connect(event.ports))(event),
  );
  ipcMain.handle(
    'request' satisfies IpcChannel,
    withSenderCheck((name: keyof DesktopRequests, ...input: unknown[]) =>
      (requestHandlers[name] as (...input: unknown[]) => unknown)(...input),
    ),
  );
  ipcMain.handle(
    'drop' satisfies IpcChannel,
    withSenderCheck((file: DroppedFile) =>
      'path' in file ? engine.runCommand('addFile', file.path) : engine.runCommand('storeFile', file),
    ),
  );

  engine.on('started', () => sendToRenderer(window, { type: 'engine-started' }));
  engine.on('stopped', () => sendToRenderer(window, { type: 'engine-stopped' }));
}
