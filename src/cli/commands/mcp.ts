import type { Command } from 'commander';
import { withSession } from '../session.ts';

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the scoring tools to an MCP client, over standard input and output')
    .action((_flags, command: Command) =>
      withSession(command, async ({ engine }) => {
        const [{ serveStdio }, { createMcpServer }, { DrainingStdioTransport }] = await Promise.all([
          import('@modelcontextprotocol/server/stdio'),
          import('../../server/mcp.ts'),
          import('../../server/mcp-transport.ts'),
        ]);
        const transport = new DrainingStdioTransport();
        // The model is loaded lazily by the first tool call, so the MCP handshake never waits for it.
        const connection = serveStdio(() => createMcpServer(engine), {
          transport,
          onerror: (error) => console.error(`togmal: ${error.message}`),
        });
        await transport.waitUntilDrained();
        await connection.close();
        // Close explicitly, or `withSession` would wait for an index build that no client will use.
        await engine.close();
      }),
    );
}
