import { join } from 'node:path';

/** An entry of `mcpServers` in Claude Desktop's configuration. */
export interface McpLaunchConfig {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/**
 * Builds the command that starts `togmal mcp` with the current executable. Paths are absolute because an MCP
 * client runs no shell and so lacks the user's PATH. In the desktop app, Electron runs as Node
 * (ELECTRON_RUN_AS_NODE).
 */
export function buildMcpLaunchConfig({ home, bank }: { home: string; bank?: string }): McpLaunchConfig {
  return {
    command: process.execPath,
    args: [join(import.meta.dirname, 'cli.js'), 'mcp', ...(bank ? ['--bank', bank] : [])],
    env: { TOGMAL_HOME: home, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) },
  };
}
