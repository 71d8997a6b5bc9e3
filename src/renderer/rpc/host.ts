import type { ClientMessage, EngineMessage, FileHandle } from '../../shared/protocol.ts';
import type { FilePickerOptions, MenuCommand } from '../../preload/bridge.ts';
import type { McpLaunchConfig } from '../../server/mcp-launch.ts';

export interface EngineListener {
  onMessage(message: EngineMessage): void;
  /** The engine has stopped and all pending calls are lost. `reason` is a user-facing message. */
  onStopped(reason: string): void;
}

/** Platform services for the renderer, implemented for the desktop app and for a browser under `togmal serve`. */
export interface Host {
  /** Returns the function that posts to the engine. */
  connect(listener: EngineListener): (message: ClientMessage) => void;
  /** Resolves to an empty array when the user cancels. */
  pickFiles(options: FilePickerOptions): Promise<FileHandle[]>;
  pickDirectory(): Promise<FileHandle | null>;
  /** Resolves to an engine file handle for a dropped `file`. */
  getFileHandle(file: File): Promise<FileHandle>;
  /** Obtains a save destination and calls `write` with its handle. Resolves to false when the user cancels. */
  saveAs(suggestedName: string, write: (file: FileHandle) => Promise<unknown>): Promise<boolean>;
  saveBlob(suggestedName: string, blob: Blob): Promise<boolean>;
  /** Returns an unsubscribe function. */
  onMenuCommand(listener: (command: MenuCommand) => void): () => void;
  /** The command, arguments and environment with which an MCP client launches this installation. */
  getMcpLaunch(): Promise<McpLaunchConfig>;
}
