import type { z } from 'zod';
import { TogmalError } from '../../shared/errors.ts';
import { assessOperations } from '../features/assess/operations.ts';
import { backupOperations } from '../features/backup/operations.ts';
import { bankOperations } from '../features/bank/operations.ts';
import { creditOperations } from '../features/credits/operations.ts';
import type { Operation } from '../features/define-operation.ts';
import { evaluateOperations } from '../features/evaluate/operations.ts';
import { exploreOperations } from '../features/explore/operations.ts';
import { exportOperations } from '../features/export/operations.ts';
import { historyOperations } from '../features/history/operations.ts';
import { importOperations } from '../features/importing/operations.ts';
import { endpointOperations } from '../features/measure/endpoint-operations.ts';
import { measureOperations } from '../features/measure/operations.ts';
import { outcomeOperations } from '../features/outcomes/operations.ts';
import { presetOperations } from '../features/presets/operations.ts';
import { scoreFileOperations } from '../features/score-file/operations.ts';
import { engineOperations } from '../features/status/operations.ts';
import { suiteOperations } from '../features/suites/operations.ts';
import { triageOperations } from '../features/triage/operations.ts';
import { tuningOperations } from '../features/tuning/operations.ts';
import { variationOperations } from '../features/variations/operations.ts';

/** All engine operations. IPC, HTTP, MCP and the CLI dispatch through this map. */
export const operations = {
  ...engineOperations,
  ...assessOperations,
  ...bankOperations,
  ...backupOperations,
  ...historyOperations,
  ...outcomeOperations,
  ...presetOperations,
  ...suiteOperations,
  ...tuningOperations,
  ...evaluateOperations,
  ...creditOperations,
  ...importOperations,
  ...exploreOperations,
  ...exportOperations,
  ...scoreFileOperations,
  ...triageOperations,
  ...variationOperations,
  ...endpointOperations,
  ...measureOperations,
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof operations;
export type OperationInput<Name extends OperationName> = z.input<(typeof operations)[Name]['input']>;
export type OperationOutput<Name extends OperationName> = Awaited<
  ReturnType<(typeof operations)[Name]['run']>
>;

export function getOperationByName(name: string): Operation {
  if (!Object.hasOwn(operations, name)) throw new TogmalError('not-found', `Unknown operation: ${name}`);
  return operations[name as OperationName];
}
