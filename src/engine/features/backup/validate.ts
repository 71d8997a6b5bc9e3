import { FITTED_SOURCES } from '../../bank/fitted-sources.ts';
import { HELD_OUT_PREDICTIONS, PUBLIC_FIT } from '../../bank/public-fit.ts';
import { TOTALS } from '../../bank/totals.ts';
import { USER_FIT } from '../../bank/user-fit.ts';
import type { Database } from '../../storage/database.ts';
import { iterateDocuments, type CollectionDefinition } from '../../storage/workspace.ts';
import { OOD_RUNS, PREDICTIONS, RUNS } from '../evaluate/saved-runs.ts';
import { listRuns } from '../measure/run-store.ts';
import { HISTORY } from '../history/history.ts';
import { PRESET_CHOICES, PRESETS } from '../presets/store.ts';
import { SUITE_CHOICES, SUITES } from '../suites/store.ts';
import { WORKBENCH } from '../tuning/operations.ts';
import { SEARCHES } from '../tuning/saved-searches.ts';

const BACKED_UP_COLLECTIONS: CollectionDefinition<unknown>[] = [
  SUITES,
  SUITE_CHOICES,
  PRESETS,
  PRESET_CHOICES,
  RUNS,
  PREDICTIONS,
  OOD_RUNS,
  SEARCHES,
  WORKBENCH,
  HISTORY,
];

/** Throws `damaged` for the first fit or document of a backup's two databases that violates its schema. */
export function validateBackupContents(bank: Database, workspace: Database): void {
  for (const fit of [PUBLIC_FIT, FITTED_SOURCES, HELD_OUT_PREDICTIONS, USER_FIT, TOTALS]) fit.read(bank);
  listRuns(workspace);
  for (const collection of BACKED_UP_COLLECTIONS) {
    const documents = iterateDocuments(workspace, collection);
    while (!documents.next().done);
  }
}
