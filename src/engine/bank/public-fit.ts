import { z } from 'zod';
import type { BankKind } from '../../core/scoring/assessment.ts';
import { TogmalError } from '../../shared/errors.ts';
import type { Database } from '../storage/database.ts';
import { float32ArraySchema } from '../storage/stored-schema.ts';
import { defineFitSlot } from './fits.ts';
import { predictorSchema } from './predictor-schema.ts';

/**
 * Present once the bank contains enough public sources to replace the summary. Its revision is the cache key of
 * all data derived from them.
 */
export const PUBLIC_FIT = defineFitSlot('public', predictorSchema);

/** The out-of-fold prediction for each row of the public corpus, from a fit that excluded the row's group. */
export const HELD_OUT_PREDICTIONS = defineFitSlot(
  'held-out',
  z.object({ estimate: float32ArraySchema, familiarity: float32ArraySchema }),
);

export const getBankKind = (db: Database): BankKind =>
  PUBLIC_FIT.getRevision(db) === null ? 'summary' : 'full';

/**
 * Returns the public fit's revision, or throws if the bank is only the summary. `purpose` starts the error
 * message, e.g. "Evaluating".
 */
export function requireFullBank(db: Database, purpose: string): string {
  const revision = PUBLIC_FIT.getRevision(db);
  if (revision !== null) return revision;
  throw new TogmalError(
    'needs-full-bank',
    `${purpose} needs the public questions themselves, and only their summary is here. Download them in Settings, or with "togmal bank fetch".`,
  );
}
