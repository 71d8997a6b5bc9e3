import type { Command } from 'commander';
import type { EndpointSummary } from '../../engine/features/measure/endpoint-operations.ts';
import { formatTable, sanitizeText } from '../print.ts';
import { withSession } from '../session.ts';

const SETUP_HINT =
  'Install and start Ollama (https://ollama.com), LM Studio, llama-server or vLLM, then run "togmal endpoint discover".';

function describeLocation({ isRemote, allowRemote }: EndpointSummary): string {
  if (isRemote) return allowRemote ? 'REMOTE' : 'REMOTE, not allowed';
  return allowRemote ? 'this machine, cloud models allowed' : 'this machine';
}

const formatEndpoints = (endpoints: EndpointSummary[]) =>
  formatTable(
    ['Name', 'URL', 'Location', 'Key'],
    endpoints.map((endpoint) => {
      const { name, url, keyEnv, isKeyMissing } = endpoint;
      return [
        name,
        url,
        describeLocation(endpoint),
        keyEnv ? `$${keyEnv}${isKeyMissing ? ' (not set)' : ''}` : 'none',
      ];
    }),
  );

export function addEndpointCommands(program: Command): void {
  const endpoint = program
    .command('endpoint')
    .description('manage the model servers that prompts are run on');

  endpoint
    .command('add')
    .description('add an Ollama or OpenAI-compatible server, or replace the one with this name')
    .argument('<name>')
    .argument('<url>', 'such as http://127.0.0.1:11434')
    .option('--allow-remote', 'let prompts leave this machine: to this address, or to Ollama cloud models')
    .option('--key-env <variable>', 'the environment variable that holds its API key')
    .action(
      (name: string, url: string, flags: { allowRemote?: boolean; keyEnv?: string }, command: Command) =>
        withSession(command, async ({ engine, print }) =>
          print(await engine.call('endpoints.add', { name, url, ...flags }), (added) =>
            formatEndpoints([added]),
          ),
        ),
    );

  endpoint
    .command('list')
    .description('list the endpoints')
    .action((_flags, command: Command) =>
      withSession(command, async ({ engine, print }) =>
        print(await engine.call('endpoints.list', {}), (endpoints) =>
          endpoints.length > 0 ? formatEndpoints(endpoints) : `There are no endpoints. ${SETUP_HINT}`,
        ),
      ),
    );

  endpoint
    .command('remove')
    .description('remove an endpoint, and keep its runs')
    .argument('<name>')
    .action((name: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        await engine.call('endpoints.remove', { name });
        print({ removed: name }, () => sanitizeText(`Removed the endpoint "${name}".`));
      }),
    );

  endpoint
    .command('models')
    .description("list an endpoint's models")
    .argument('<name>')
    .action((name: string, _flags, command: Command) =>
      withSession(command, async ({ engine, print }) =>
        print(await engine.call('endpoints.models', { name }), ({ models }) =>
          models.length === 0
            ? 'The server lists no models.'
            : formatTable(
                ['Model', 'Runs on'],
                models.map(({ name, isCloud, isRemote }) => [
                  name,
                  isCloud ? 'CLOUD' : isRemote ? 'REMOTE' : 'this machine',
                ]),
              ),
        ),
      ),
    );

  endpoint
    .command('discover')
    .description('look for model servers on this machine')
    .argument('[ports...]', "loopback ports (default: the servers' usual ones)")
    .action((ports: string[], _flags, command: Command) =>
      withSession(command, async ({ engine, print }) => {
        const servers = await engine.call('endpoints.discover', {
          ports: ports.length > 0 ? ports.map(Number) : undefined,
        });
        const rows = servers.map(({ name, url, models, addedAs }) => [
          name,
          url,
          String(models.length),
          addedAs ?? 'not added',
        ]);
        print(servers, () =>
          servers.length === 0
            ? `No model server was found. ${SETUP_HINT}`
            : `${formatTable(['Server', 'URL', 'Models', 'Endpoint'], rows)}\n\nAdd one with "togmal endpoint add NAME URL".`,
        );
      }),
    );
}
