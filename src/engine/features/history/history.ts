import { z } from 'zod';
import type { Assessment, BankKind, Verdict } from '../../../core/scoring/assessment.ts';
import { RISK_LEVELS } from '../../../core/scoring/risk.ts';
import { computeDigest } from '../../bank/digest.ts';
import { bankKindSchema } from '../../bank/schema.ts';
import { runWithoutErasure } from '../../storage/erasure.ts';
import { defineStoredSchema } from '../../storage/stored-schema.ts';
import type { Workspace } from '../../storage/workspace.ts';

const MAX_HISTORY_ENTRIES = 200;

export interface HistoryEntry {
  id: string;
  prompt: string;
  /** An ISO 8601 time. */
  at: string;
  verdict: Pick<Verdict, 'score' | 'risk' | 'unfamiliar'>;
  /** The domain and model that the user chose, if any. */
  domain?: string;
  model?: string;
  preset: string;
  bank: BankKind;
}

const historyEntrySchema = defineStoredSchema<HistoryEntry>()(() =>
  z.object({
    id: z.string(),
    prompt: z.string(),
    at: z.string(),
    verdict: z.object({ score: z.number(), risk: z.enum(RISK_LEVELS), unfamiliar: z.boolean() }),
    domain: z.string().optional(),
    model: z.string().optional(),
    preset: z.string(),
    bank: bankKindSchema,
  }),
);

export const HISTORY = { name: 'history', schema: historyEntrySchema };
const HISTORY_SETTINGS = { name: 'history-settings', schema: z.boolean() };

export const getHistoryCollection = (workspace: Workspace) => workspace.getCollection(HISTORY);

export const isHistoryEnabled = (workspace: Workspace): boolean =>
  workspace.getCollection(HISTORY_SETTINGS).get('enabled') ?? true;

export function setHistoryEnabled(workspace: Workspace, enabled: boolean): void {
  workspace.getCollection(HISTORY_SETTINGS).put('enabled', enabled);
}

/** The entries whose prompt contains every word of `search`, case-insensitively, newest first. */
export function searchHistory(workspace: Workspace, search: string): HistoryEntry[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return getHistoryCollection(workspace)
    .list()
    .reverse()
    .filter(({ prompt }) => {
      const text = prompt.toLowerCase();
      return words.every((word) => text.includes(word));
    });
}

/** Adds an entry, replacing any earlier one for the same prompt. Returns null if the history is off. */
export function addToHistory(
  workspace: Workspace,
  { prompt, verdict, preset, bank }: Assessment,
  { domain, model }: Pick<HistoryEntry, 'domain' | 'model'>,
): HistoryEntry | null {
  if (!isHistoryEnabled(workspace)) return null;
  const { score, risk, unfamiliar } = verdict;
  const entry = {
    id: computeDigest(prompt),
    prompt,
    at: new Date().toISOString(),
    verdict: { score, risk, unfamiliar },
    domain,
    model,
    preset: preset.name,
    bank,
  };
  const history = getHistoryCollection(workspace);
  workspace.runInTransaction(() =>
    runWithoutErasure(workspace.db, () => {
      history.remove(entry.id);
      history.put(entry.id, entry);
      for (const id of history.listIds().slice(0, -MAX_HISTORY_ENTRIES)) history.remove(id);
    }),
  );
  return entry;
}
