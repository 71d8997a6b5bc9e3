import { once } from 'node:events';
import type { Command } from 'commander';
import { buildMcpLaunchConfig } from '../../server/mcp-launch.ts';
import { DEFAULT_PORT, portSchema } from '../../server/port.ts';
import { getErrorMessage, parseInput } from '../../shared/errors.ts';
import { parseNumberArgument } from '../scoring-flags.ts';
import { withSession, STOP_SIGNALS } from '../session.ts';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description("serve the app to a browser, and ToGMAL's HTTP routes, on this computer only")
    .option(
      '--port <number>',
      'the port on 127.0.0.1; 0 takes a free one',
      (port) => parseInput(portSchema, parseNumberArgument(port)),
      DEFAULT_PORT,
    )
    .action(({ port }: { port: number }, command: Command) =>
      withSession(command, async ({ engine, bank, print }) => {
        const { startServer } = await import('../../server/http.ts');
        const { home, bankFile } = await engine.call('engine.status', {});
        const server = await startServer(engine, {
          port,
          withInterface: { mcpLaunch: buildMcpLaunchConfig({ home, bank: bank && bankFile }) },
        });
        const stopSignal = Promise.race(STOP_SIGNALS.map((signal) => once(process, signal)));
        print(
          { page: server.page, origin: server.origin, token: server.token },
          ({ page: pageUrl, origin, token }) =>
            `Open the app at ${pageUrl}\nThe tools are described at ${origin}/openapi.json\nThey return the text of your own rows only with the header: Authorization: Bearer ${token}\nCtrl+C stops the server.`,
        );
        // A model load failure does not stop the server: the page offers to retry, or to copy the model from a
        // directory.
        engine
          .call('model.load', {})
          .catch((error: unknown) => console.error(`togmal: ${getErrorMessage(error)}`));

        await stopSignal;
        await server.close();
        // Close explicitly, or `withSession` would wait for jobs that the page started.
        await engine.close();
      }),
    );
}
