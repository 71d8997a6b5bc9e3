import type { z } from 'zod';
import { parseInput, toErrorData, type ErrorCode } from '../../shared/errors.ts';
import type { Engine } from '../../engine/api/engine.ts';

/** A tool definition, from which the MCP tool, the HTTP route and the OpenAPI entry are all generated. */
export interface Tool<Input extends z.ZodType = z.ZodType, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  /** Read by a language model that must decide whether to call it. */
  description: string;
  input: Input;
  output: Output;
  run(engine: Engine, input: z.output<Input>, signal: AbortSignal): Promise<z.output<Output>>;
}

export const defineTool = <Input extends z.ZodType, Output extends z.ZodObject>(
  definition: Tool<Input, Output>,
) => definition;

export type ToolResult =
  | { errorCode: null; body: Record<string, unknown> }
  | { errorCode: ErrorCode; body: { error: string; message: string } };

/** Validates `input` and runs `tool`. Never rejects: errors are returned in ToGMAL's format. */
export async function callTool(
  engine: Engine,
  tool: Tool,
  input: unknown,
  signal: AbortSignal,
): Promise<ToolResult> {
  try {
    return { errorCode: null, body: await tool.run(engine, parseInput(tool.input, input), signal) };
  } catch (error) {
    const { code, message } = toErrorData(error);
    return {
      errorCode: code,
      body: { error: code === 'invalid-input' ? 'Invalid input' : 'Tool failed', message },
    };
  }
}
