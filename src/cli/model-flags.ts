import type { Command } from 'commander';
import { TogmalError } from '../shared/errors.ts';

export interface ModelFlags {
  endpoint: string[];
  model: string[];
  label?: string[];
  temperature?: number;
  maxTokens?: number;
  seed?: number;
  contextTokens?: number;
  system?: string;
  instruction?: string;
  timeout?: number;
  fresh?: boolean;
}

const appendValue = (value: string, previous: string[] = []) => [...previous, value];

/** An empty value becomes NaN, which the operation's schema rejects. */
export const parseNumberFlag = (value: string): number => (value.trim() === '' ? NaN : Number(value));

/** The flags that choose a model and its settings. */
export const addModelFlags = (command: Command): Command =>
  command
    .requiredOption('--endpoint <name>', 'a server from "togmal endpoint list"', appendValue)
    .requiredOption('--model <name>', "the model's name on that server", appendValue)
    .option('--label <name>', "the model's name in the results and in the bank", appendValue)
    .option('--temperature <value>', 'default: 0, or 0.7 with several samples', parseNumberFlag)
    .option('--max-tokens <count>', 'a longer response is ungraded (default: 4096)', parseNumberFlag)
    .option('--seed <number>', "the first sample's seed (default: 1)", parseNumberFlag)
    .option('--context-tokens <count>', "Ollama's context length", parseNumberFlag)
    .option('--system <text>', 'a system prompt')
    .option('--instruction <text>', 'text to append to each prompt')
    .option(
      '--timeout <seconds>',
      'the longest wait for more text, or for a busy server (default: 300)',
      parseNumberFlag,
    )
    .option('--fresh', 'ask again instead of reusing stored responses');

export function parseModelFlags(flags: ModelFlags) {
  const {
    endpoint: endpoints,
    model: names,
    label: labels = [],
    temperature,
    maxTokens,
    seed,
    contextTokens,
    system,
    instruction,
  } = flags;
  if (endpoints.length !== 1 && endpoints.length !== names.length)
    throw new TogmalError('invalid-input', 'Pass one --endpoint, or one for each --model.');
  if (labels.length > 0 && labels.length !== names.length)
    throw new TogmalError('invalid-input', 'Pass no --label, or one for each --model.');
  return {
    models: names.map((model, index) => ({
      endpoint: endpoints[index] ?? endpoints[0],
      model,
      label: labels.at(index),
    })),
    settings: { temperature, maxTokens, seed, contextTokens, system, instruction },
    timeoutSeconds: flags.timeout,
    fresh: flags.fresh,
  };
}

export function parseSingleModelFlags(flags: ModelFlags) {
  const { models, ...options } = parseModelFlags(flags);
  if (models.length > 1) throw new TogmalError('invalid-input', 'Pass one --model.');
  return { ...options, model: models[0] };
}
