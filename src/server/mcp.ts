import { McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import type { Engine } from '../engine/api/engine.ts';
import { TOOLS } from './tools/index.ts';
import { toJsonSchema } from './tools/json-schema.ts';
import { callTool } from './tools/tool.ts';

/** Publishes `schema` to clients without validating: `callTool` validates, and returns errors in ToGMAL's format. */
function toPassthroughSchema(schema: z.ZodType): StandardSchemaWithJSON {
  const getJsonSchema = () => ({ ...toJsonSchema(schema) });
  return {
    '~standard': {
      version: 1,
      vendor: manifest.name,
      validate: (value) => ({ value }),
      jsonSchema: { input: getJsonSchema, output: getJsonSchema },
    },
  };
}

export function createMcpServer(engine: Engine): McpServer {
  const server = new McpServer({ name: 'togmal', title: manifest.productName, version: manifest.version });
  for (const tool of TOOLS) {
    server.registerTool(
      tool.name,
      {
        title: tool.title,
        description: tool.description,
        inputSchema: toPassthroughSchema(tool.input),
        outputSchema: toPassthroughSchema(tool.output),
        annotations: { readOnlyHint: true, openWorldHint: false },
      },
      async (input, { mcpReq }) => {
        const { errorCode, body } = await callTool(engine, tool, input, mcpReq.signal);
        const content = [{ type: 'text' as const, text: JSON.stringify(body) }];
        return errorCode ? { content, isError: true } : { content, structuredContent: body };
      },
    );
  }
  return server;
}
