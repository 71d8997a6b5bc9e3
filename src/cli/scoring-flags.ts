import { Option, type Command } from 'commander';
import { parseInput } from '../shared/errors.ts';
import {
  PARAMETER_NAMES,
  PARAMETERS,
  createParameterSchema,
  type ScoringParameters,
} from '../core/scoring/parameters.ts';
import type { ScoringOptions } from '../engine/features/assess/request.ts';

export const toFlagName = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Unlike `Number`, returns NaN for a blank `argument`. */
export const parseNumberArgument = (argument: string): number =>
  argument.trim() === '' ? NaN : Number(argument);

/** Adds `--preset`, `--no-adaptive` and a flag for every parameter. */
export function addParameterFlags(command: Command): Command {
  command.option('--preset <name>', 'use this preset instead of the active one');
  for (const name of PARAMETER_NAMES) {
    const { help, min, max } = PARAMETERS[name];
    const schema = createParameterSchema(name, toFlagName(name));
    command.addOption(
      new Option(
        `${toFlagName(name)} <number>`,
        `${help[0].toLowerCase()}${help.slice(1)} (${min} to ${max})`,
      ).argParser((argument) => parseInput(schema, parseNumberArgument(argument))),
    );
  }
  return command.option('--no-adaptive', 'make the penalty 0');
}

/** Parses the flags added by `addParameterFlags`. Omitted parameters keep the preset's values. */
export function parseParameterFlags(command: Command): Pick<ScoringOptions, 'preset' | 'parameters'> {
  const flags = command.opts<Partial<ScoringParameters> & { preset?: string }>();
  const overrides = PARAMETER_NAMES.filter((name) => flags[name] !== undefined).map(
    (name) => [name, flags[name]] as const,
  );
  return {
    preset: flags.preset,
    parameters: { ...Object.fromEntries(overrides), ...(flags.adaptive === false && { adaptive: false }) },
  };
}
