import type { RatedModel } from '../../core/predictor/prediction-interval.ts';
import type { TaskKindTotals } from '../../core/prompts/task-kind.ts';
import { formatModelName } from '../../shared/model-label.ts';
import type { BankAccess } from './access.ts';
import { openDisplayedPartition } from './displayed-partition.ts';
import { listPendingSources } from './fitted-sources.ts';
import { createModelNameResolver, type ModelMerge, listModelMerges } from './models.ts';
import { openPartition, type SearchPartition } from './partition-index.ts';
import { PUBLIC_FIT } from './public-fit.ts';
import { QuestionReader } from './questions.ts';
import type { Partition } from './schema.ts';
import { hasStaleVectors } from './stale-vectors.ts';
import { openSummaryPartition, type PublicBankState } from './summary-partition.ts';
import { TOTALS, type Totals } from './totals.ts';
import { USER_FIT, type UserFit, type AbilityOrigin } from './user-fit.ts';

export const REINDEX_JOB_TITLE = 'Rebuilding the search index';

export const USER_REFIT_JOB_TITLE = 'Refitting your rows to the new predictor';

export interface BankModel {
  name: string;
  /** For display. A user's model keeps its name. */
  label: string;
  ability: number;
  /** Set only for a public model. */
  evidence?: RatedModel['evidence'];
  layer: Partition;
  /** Set only for a user model. */
  placement?: AbilityOrigin;
  resembles?: string | null;
}

/** A consistent read model of the bank at one commit, used for scoring. */
export interface BankSnapshot extends PublicBankState {
  /** Changes with every write to the bank. */
  revision: string;
  /** Public sources that are stored, but not in the public fit. */
  pendingSources: string[];
  /** The public neighbors to show. It is `publicPartition`, the predictor's, unless a source is pending. */
  displayedPartition: SearchPartition;
  userPartition: SearchPartition | null;
  /** Whether a stored vector comes from an earlier preprocessing. */
  hasStaleVectors: boolean;
  userFit: UserFit | null;
  totals: Totals | null;
  questions: QuestionReader;
  domains: string[];
  /** Empty for a fit made before task kinds existed. */
  taskKinds: TaskKindTotals[];
  /** Sorted by descending ability. */
  models: BankModel[];
  merges: ModelMerge[];
  canonicalizeModelName(name: string): string;
}

/** Memoizes `load` for the latest `key` of each context. A rejected promise is evicted. */
function memoizeLatest<Value>(load: (context: BankAccess, key: string | null) => Promise<Value>) {
  const cache = new WeakMap<BankAccess, { key: string | null; value: Promise<Value> }>();
  return (context: BankAccess, key: string | null): Promise<Value> => {
    const cached = cache.get(context);
    if (cached?.key === key) return cached.value;
    const value = load(context, key);
    cache.set(context, { key, value });
    value.catch(() => cache.delete(context));
    return value;
  };
}

const loadPublicBankState = memoizeLatest(async (context, revision): Promise<PublicBankState> => {
  const predictor = PUBLIC_FIT.read(context.bank);
  if (revision === null || predictor === null) return openSummaryPartition();
  return {
    kind: 'full',
    publicRevision: revision,
    predictor,
    publicPartition: await openPartition(context, 'public', revision),
    groups: [],
  };
});

/** Cached by the public fit's revision, so it reloads after a fetch or a refit but not after an import. */
export const getPublicBankState = (context: BankAccess): Promise<PublicBankState> =>
  loadPublicBankState(context, PUBLIC_FIT.getRevision(context.bank));

/** Whether the user fit was fitted against another public predictor, such as an earlier release's summary. */
export async function isUserFitStale(context: BankAccess): Promise<boolean> {
  const userFit = USER_FIT.read(context.bank);
  if (!userFit) return false;
  const publicRevision =
    PUBLIC_FIT.getRevision(context.bank) ?? (await getPublicBankState(context)).publicRevision;
  return userFit.publicRevision !== publicRevision;
}

const loadBankSnapshot = memoizeLatest(async (context, revision): Promise<BankSnapshot> => {
  const { bank } = context;
  const [userFit, userRevision, totals] = [
    USER_FIT.read(bank),
    USER_FIT.getRevision(bank),
    TOTALS.read(bank),
  ];
  const [merges, canonicalizeModelName] = [listModelMerges(bank), createModelNameResolver(bank)];
  const [publicState, userPartition] = await Promise.all([
    getPublicBankState(context),
    userRevision === null ? null : openPartition(context, 'own', userRevision),
  ]);
  const pendingSources = listPendingSources(bank);
  const displayedPartition = openDisplayedPartition(bank, publicState, pendingSources);
  // A job needs no check here, because its process makes the same one before it starts.
  if (userFit && userFit.publicRevision !== publicState.publicRevision)
    await context.jobs?.run('bank.refitUser', USER_REFIT_JOB_TITLE, {});
  // Retry if another process committed during loading: the parts may come from different commits.
  if (TOTALS.getRevision(bank) !== revision) return getBankSnapshot(context);

  // A user model can have become public since the user fit was written.
  const publicNames = new Set(publicState.predictor.models.map(({ name }) => name));
  const models: BankModel[] = [
    ...publicState.predictor.models.map(({ name, ability, evidence }) => ({
      name,
      label: formatModelName(name),
      ability,
      evidence,
      layer: 'public' as const,
    })),
    ...(userFit?.models ?? [])
      .filter(({ name }) => !publicNames.has(name))
      .map((model) => ({ ...model, label: model.name, layer: 'own' as const })),
  ];
  for (const partition of [publicState.publicPartition, userPartition])
    if (partition) scheduleIndexRebuild(context, partition);
  return {
    ...publicState,
    revision: `${publicState.publicRevision}-${revision ?? 'empty'}`,
    userPartition: userPartition && userPartition.ids.length > 0 ? userPartition : null,
    pendingSources,
    displayedPartition,
    hasStaleVectors: hasStaleVectors(bank),
    userFit,
    totals,
    questions: new QuestionReader(bank),
    taskKinds: publicState.predictor.taskKinds ?? [],
    domains: [...new Set(displayedPartition.domain.concat(userPartition?.domain ?? []))].sort(),
    models: models.sort((a, b) => b.ability - a.ability),
    merges,
    canonicalizeModelName,
  };
});

/**
 * Cached by the revision of the totals, which every writer updates last and which therefore identifies the state
 * of the whole bank.
 */
export const getBankSnapshot = (context: BankAccess): Promise<BankSnapshot> =>
  loadBankSnapshot(context, TOTALS.getRevision(context.bank));

/**
 * Starts a job that rebuilds a missing HNSW index. Exact search is used until it succeeds, and remains in use if
 * it fails.
 */
function scheduleIndexRebuild({ jobs }: Pick<BankAccess, 'jobs'>, partition: SearchPartition): void {
  const { reloadIndex } = partition;
  if (!reloadIndex || !jobs) return;
  partition.reloadIndex = undefined;
  jobs
    .run('bank.reindex', REINDEX_JOB_TITLE, {})
    .then(reloadIndex)
    .catch(() => undefined);
}
