import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { TogmalError } from '../shared/errors.ts';

/** The options, of any command, whose value is a file to write. */
const OUTPUT_OPTIONS = ['out', 'predictions', 'report'];

function isExistingFile(value: unknown): value is string {
  try {
    return typeof value === 'string' && statSync(value).isFile();
  } catch {
    return false;
  }
}

/** Throws, before `command` does any work, if an output option names a file that another argument names too. */
export async function checkOutputOptions(command: Command): Promise<void> {
  const options = Object.entries(command.optsWithGlobals<Record<string, unknown>>());
  const outputs = options.filter(
    (option): option is [string, string] =>
      OUTPUT_OPTIONS.includes(option[0]) && typeof option[1] === 'string',
  );
  if (outputs.length === 0) return;
  const { assertNotInput, isSameFile } = await import('../engine/api/outputs.ts');
  const inputPaths = [
    ...command.args,
    ...options.flatMap(([name, value]) => (OUTPUT_OPTIONS.includes(name) ? [] : value)),
  ].filter(isExistingFile);
  for (const [name, path] of outputs) {
    for (const inputPath of inputPaths) assertNotInput(path, inputPath);
    const duplicate = outputs.find(
      ([otherName, otherPath]) => otherName !== name && isSameFile(path, otherPath),
    );
    if (duplicate)
      throw new TogmalError(
        'invalid-input',
        `--${name} and --${duplicate[0]} both name ${path}. Choose two files.`,
      );
  }
}
