import type { McpLaunchConfig } from '../server/mcp-launch.ts';
import type { FileHandle } from '../shared/protocol.ts';

export type MenuCommand =
  'assess' | 'workbench' | 'evaluate' | 'bank' | 'measure' | 'settings' | 'import' | 'score-file' | 'about';

export interface FilePickerOptions {
  /** Without dots: `['csv', 'xlsx']`. */
  extensions: readonly string[];
  multiple?: boolean;
}

export interface ServerConfig {
  enabled: boolean;
  port: number;
}

export interface ServerState extends ServerConfig {
  /** Error message when the server is enabled but failed to listen; otherwise null. */
  problem: string | null;
  /** The bearer token, while the server is listening. */
  token?: string;
}

/** Requests from the renderer to the main process. */
export interface DesktopRequests {
  pickFiles(options: FilePickerOptions): Promise<FileHandle[]>;
  pickDirectory(): Promise<FileHandle | null>;
  pickSaveTarget(suggestedName: string): Promise<FileHandle | null>;
  saveBytes(suggestedName: string, bytes: ArrayBuffer): Promise<boolean>;
  getServerState(): Promise<ServerState>;
  configureServer(config: ServerConfig): Promise<ServerState>;
  getMcpLaunchConfig(): Promise<McpLaunchConfig>;
}

/** A dropped file: its path, or its content when it was dragged from another application and has no path. */
export type DroppedFile = { path: string } | { name: string; bytes: ArrayBuffer };

/** Messages from the main process to the renderer. */
export type DesktopMessage =
  { type: 'engine-started' } | { type: 'engine-stopped' } | { type: 'menu'; command: MenuCommand };

/**
 * The renderer connects to the engine by posting `'connect'` to its own window with one port of a
 * `MessageChannel`. Calls and results then pass directly between the two processes, without being copied through
 * this bridge or the main process.
 */
export type IpcChannel = 'connect' | 'request' | 'drop' | 'message';

/** `window.togmal`: the renderer's only interface to the main process. */
export interface Bridge {
  request<Name extends keyof DesktopRequests>(
    name: Name,
    ...input: Parameters<DesktopRequests[Name]>
  ): ReturnType<DesktopRequests[Name]>;
  registerFile(file: File): Promise<FileHandle>;
  listen(listener: (message: DesktopMessage) => void): () => void;
}
