import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, IpcChannel, DesktopMessage, DroppedFile } from './bridge.ts';

function invokeMain<Reply>(channel: IpcChannel, ...input: unknown[]): Reply {
  return ipcRenderer.invoke(channel, ...input) as Reply;
}

const bridge: Bridge = {
  request: (name, ...input) => invokeMain('request', name, ...input),
  // The path is resolved here and sent on a dedicated channel, so that the renderer can neither read nor supply a
  // path.
  async registerFile(file) {
    const path = webUtils.getPathForFile(file);
    const dropped: DroppedFile = path ? { path } : { name: file.name, bytes: await file.arrayBuffer() };
    return invokeMain('drop', dropped);
  },
  listen(listener) {
    const forwardMessage = (_event: unknown, message: DesktopMessage) => listener(message);
    ipcRenderer.on('message' satisfies IpcChannel, forwardMessage);
    return () => void ipcRenderer.off('message' satisfies IpcChannel, forwardMessage);
  },
};

// A port cannot cross the context bridge, but it can be posted to the window.
window.addEventListener('message', ({ source, data, ports }) => {
  const channel: IpcChannel = 'connect';
  if (source === window && data === channel) ipcRenderer.postMessage(channel, null, [...ports]);
});

contextBridge.exposeInMainWorld('togmal', bridge);
