import type { SuiteCase } from '../core/suites/suite.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { OperationInput } from '../engine/api/operations.ts';
import { sanitizeText } from './print.ts';

export interface LoadedSuite {
  name: string;
  cases: Omit<SuiteCase, 'id'>[];
  about?: string;
}

/** Reads the file at `source.path`, or the Workbench's suite `source.name`. The reader's notes go to standard error. */
export async function loadSuite(
  engine: Engine,
  source: { name: string } | ({ path: string } & Omit<OperationInput<'suites.read'>, 'file'>),
): Promise<LoadedSuite> {
  if ('name' in source) return engine.call('suites.named', source);
  const { path, ...options } = source;
  const { notes, ...suite } = await engine.call('suites.read', { file: engine.files.add(path), ...options });
  for (const note of notes) console.error(sanitizeText(note));
  return suite;
}
