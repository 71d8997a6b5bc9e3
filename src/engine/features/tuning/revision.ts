import { TogmalError } from '../../../shared/errors.ts';
import { requireFullBank } from '../../bank/public-fit.ts';
import type { Partition } from '../../bank/schema.ts';
import { USER_FIT } from '../../bank/user-fit.ts';
import type { Database } from '../../storage/database.ts';

/** The revision that keys data cached from the questions of `partition`; throws if the bank does not have them. */
export function getTuningRevision(db: Database, partition: Partition): string {
  if (partition === 'public') return requireFullBank(db, 'Testing settings on the bank');
  const revision = USER_FIT.getRevision(db);
  if (revision !== null) return revision;
  throw new TogmalError('invalid-input', 'The bank holds no rows of your own. Import some results first.');
}
