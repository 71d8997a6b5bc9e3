import type { BankKind } from '../../../core/scoring/assessment.ts';
import { listDisplayedGroups } from '../../bank/displayed-partition.ts';
import type { ModelMerge } from '../../bank/models.ts';
import type { BankModel, BankSnapshot } from '../../bank/snapshot.ts';
import { countSearchable, type Totals } from '../../bank/totals.ts';
import { PUBLIC_SOURCES } from '../../datasets/benchmarks/index.ts';
import { computeDownloadBytes, type PublicSource } from '../../datasets/source.ts';
import { listMissingSources, isPredictorOutdated } from '../../datasets/sync/update.ts';

/** What `bank.fetch` would change in a bank that has public questions. */
export interface BankUpdate {
  /** Empty if the update only refits the stored questions. */
  missingSources: string[];
  downloadBytes: number;
}

export interface BankInfo extends Totals {
  kind: BankKind;
  /** The topic groups that no downloaded source replaces. Null on the full bank. */
  summary: { groups: number; questions: number } | null;
  /** Every domain that `assess` accepts, including on the summary. */
  domains: string[];
  modelNames: string[];
  abilities: BankModel[];
  merges: ModelMerge[];
  publicSources: Pick<PublicSource, 'name' | 'title' | 'credits' | 'gradedBy' | 'caveat'>[];
  /** Total size of the public sources' files. */
  downloadBytes: number;
  /** Null if the bank is up to date, or has no public source. */
  update: BankUpdate | null;
}

const infoCache = new WeakMap<BankSnapshot, BankInfo>();

export function getBankInfo(snapshot: BankSnapshot): BankInfo {
  const info = infoCache.get(snapshot) ?? buildBankInfo(snapshot);
  infoCache.set(snapshot, info);
  return info;
}

function findUpdate({
  kind,
  totals,
  predictor,
  pendingSources,
  hasStaleVectors,
}: BankSnapshot): BankUpdate | null {
  const storedNames = (totals?.sources ?? [])
    .filter(({ layer }) => layer === 'public')
    .map(({ name }) => name);
  const missingSources = listMissingSources(PUBLIC_SOURCES, storedNames);
  const needsRefit =
    pendingSources.length > 0 || hasStaleVectors || (kind === 'full' && isPredictorOutdated(predictor));
  if (storedNames.length === 0 || (missingSources.length === 0 && !needsRefit)) return null;
  return {
    missingSources: missingSources.map(({ name }) => name),
    downloadBytes: computeDownloadBytes(missingSources),
  };
}

function buildBankInfo(snapshot: BankSnapshot): BankInfo {
  const { kind, totals, domains, models, merges } = snapshot;
  const groups = listDisplayedGroups(snapshot.groups, snapshot.pendingSources);
  return {
    kind,
    ...(totals ?? { questions: 0, outcomes: 0, models: 0, sources: [] }),
    searchable: countSearchable(groups, totals?.searchable),
    summary:
      kind === 'full'
        ? null
        : { groups: groups.length, questions: groups.reduce((sum, { size }) => sum + size, 0) },
    domains,
    modelNames: models.map(({ name }) => name),
    abilities: models,
    merges,
    publicSources: PUBLIC_SOURCES.map(({ name, title, credits, gradedBy, caveat }) => ({
      name,
      title,
      credits,
      gradedBy,
      caveat,
    })),
    downloadBytes: computeDownloadBytes(PUBLIC_SOURCES),
    update: findUpdate(snapshot),
  };
}
