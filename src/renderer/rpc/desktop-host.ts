import type { EngineMessage } from '../../shared/protocol.ts';
import type { Bridge, IpcChannel } from '../../preload/bridge.ts';
import type { Host } from './host.ts';

export function createDesktopHost(bridge: Bridge): Host {
  return {
    connect({ onMessage, onStopped }) {
      let port: MessagePort | null = null;
      function openPort(): MessagePort {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }: MessageEvent<EngineMessage>) => onMessage(data);
        window.postMessage('connect' satisfies IpcChannel, '/', [port2]);
        return port1;
      }
      bridge.listen((message) => {
        if (message.type === 'engine-started') port ??= openPort();
        if (message.type === 'engine-stopped') {
          port?.close();
          port = null;
          onStopped(
            'The engine stopped unexpectedly and is starting again. Your work is kept: try once more.',
          );
        }
      });
      return (message) => (port ??= openPort()).postMessage(message);
    },
    pickFiles: ({ extensions, multiple }) =>
      bridge.request('pickFiles', { extensions: [...extensions], multiple }),
    pickDirectory: () => bridge.request('pickDirectory'),
    getFileHandle: bridge.registerFile,
    async saveAs(suggestedName, write) {
      const file = await bridge.request('pickSaveTarget', suggestedName);
      if (file) await write(file);
      return file !== null;
    },
    saveBlob: async (suggestedName, blob) =>
      bridge.request('saveBytes', suggestedName, await blob.arrayBuffer()),
    onMenuCommand: (listener) =>
      bridge.listen((message) => {
        if (message.type === 'menu') listener(message.command);
      }),
    getMcpLaunch: () => bridge.request('getMcpLaunchConfig'),
  };
}
