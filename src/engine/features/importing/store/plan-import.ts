import { TogmalError } from '../../../../shared/errors.ts';
import { prepareIdentityLookup } from '../../../bank/identity.ts';
import { isSameScore } from '../../../bank/outcome-reader.ts';
import { findSourceName } from '../../../bank/sources.ts';
import { TOTALS } from '../../../bank/totals.ts';
import { prepareCopyLookup, type StoredCopy, type UserRowFields } from '../../../bank/user-rows.ts';
import { PUBLIC_SOURCES } from '../../../datasets/benchmarks/index.ts';
import type { Database } from '../../../storage/database.ts';
import { OutcomeUpdater } from './outcome-updater.ts';
import type { UserRow } from './user-row.ts';

const MAX_SOURCE_NAME_LENGTH = 100;
/** A bank's neighbor lists, at 2 kB per question, must fit in one buffer. */
export const MAX_QUESTIONS = 800_000;

export interface PlannedQuestion {
  row: UserRow;
  /** The bank's spelling, if the source already exists. */
  source: string;
  identity: string;
  /** This question's existing row in the source, if any. */
  stored: StoredCopy | undefined;
  /** True when any source has the question. */
  isKnown: boolean;
}

/** Outcomes are counted by question and model, and compared with those of the same source only. */
export interface ImportCounts {
  /** Number of questions not yet in the bank. */
  newQuestions: number;
  /** Number of questions in the bank whose row in the source is added or changed. */
  knownQuestions: number;
  /** Number of outcomes written. */
  outcomes: number;
  /** Number of questions that change nothing. */
  unchanged: number;
  newOutcomes: number;
  changedOutcomes: number;
  unchangedOutcomes: number;
  /** Number of the source's rows whose domain, subject, answer, grader or success rate is replaced. */
  changedDetails: number;
}

export interface ImportPlan {
  sources: string[];
  /** Only the rows that change the bank. */
  questions: PlannedQuestion[];
  counts: ImportCounts;
  updater: OutcomeUpdater;
}

/**
 * Computes what `rows` would change, without writing. `rows` must be unique by source and prompt. With `rerun`,
 * an outcome is added to the source's earlier runs instead of replacing them.
 */
export function planImport(db: Database, sourceName: string, rows: UserRow[], rerun = false): ImportPlan {
  const sourceNames = new Map(
    [...new Set(rows.map((row) => row.source ?? sourceName))].map((name) => [
      name,
      resolveUserSourceName(db, name),
    ]),
  );
  const updater = new OutcomeUpdater(db, rows, rerun);
  const resolveIdentity = prepareIdentityLookup(db);
  const findCopies = prepareCopyLookup(db);
  const counts = { outcomes: 0, newOutcomes: 0, changedOutcomes: 0, unchangedOutcomes: 0, changedDetails: 0 };

  const questions = rows.flatMap((row): PlannedQuestion[] => {
    const identity = resolveIdentity(row.prompt, row.hasExactIdentity);
    const source = sourceNames.get(row.source ?? sourceName) ?? sourceName;
    const copies = findCopies(identity);
    const stored = copies.find((copy) => copy.source === source);
    const { newCount, changedCount, unchangedCount, hasOutcomes } = updater.computeUpdate(stored?.id, row);
    const writtenCount = newCount + changedCount + (rerun ? unchangedCount : 0);
    const hasChangedDetails =
      stored !== undefined && isChanged(stored, getUpdatedFields(stored, row, hasOutcomes));
    counts.outcomes += writtenCount;
    counts.newOutcomes += newCount;
    counts.changedOutcomes += changedCount;
    counts.unchangedOutcomes += unchangedCount;
    counts.changedDetails += Number(hasChangedDetails);
    if (stored && writtenCount === 0 && !hasChangedDetails) return [];
    return [{ row, source, identity, stored, isKnown: copies.length > 0 }];
  });

  // Two sources of one import may share a new question.
  const newQuestionCount = new Set(
    questions.filter(({ isKnown }) => !isKnown).map(({ identity }) => identity),
  ).size;
  const totalQuestionCount = (TOTALS.read(db)?.questions ?? 0) + newQuestionCount;
  if (totalQuestionCount > MAX_QUESTIONS) {
    throw new TogmalError(
      'too-large',
      `The bank would hold ${totalQuestionCount.toLocaleString('en')} questions, over its limit of ${MAX_QUESTIONS.toLocaleString('en')}. Remove a source, or import into another bank.`,
    );
  }

  return {
    sources: [...new Set(sourceNames.values())],
    questions,
    updater,
    counts: {
      newQuestions: newQuestionCount,
      knownQuestions: questions.length - newQuestionCount,
      unchanged: rows.length - questions.length,
      ...counts,
    },
  };
}

export const normalizeDomain = (domain: string | undefined): string | undefined =>
  domain?.trim().toLowerCase() || undefined;

/** `stored` with the fields that `row` gives. A success rate never replaces one that is derived from outcomes. */
export function getUpdatedFields(stored: UserRowFields, row: UserRow, hasOutcomes: boolean): UserRowFields {
  const hasNewRate = !hasOutcomes && row.successRate !== undefined;
  return {
    domain: normalizeDomain(row.domain) ?? stored.domain,
    subject: row.subject ?? stored.subject,
    answer: row.answer ?? stored.answer,
    grader: row.grader ?? stored.grader,
    successRate: (hasNewRate ? row.successRate : undefined) ?? stored.successRate,
    modelsTested: hasNewRate ? (row.modelsTested ?? null) : stored.modelsTested,
  };
}

const isChanged = (stored: UserRowFields, updated: UserRowFields): boolean =>
  !isSameScore(stored.successRate, updated.successRate) ||
  (['domain', 'subject', 'answer', 'grader', 'modelsTested'] as const).some(
    (key) => stored[key] !== updated[key],
  );

function resolveUserSourceName(db: Database, requestedName: string): string {
  const name = requestedName.trim();
  if (name === '' || name.length > MAX_SOURCE_NAME_LENGTH) {
    throw new TogmalError(
      'invalid-input',
      `A source's name must have 1 to ${MAX_SOURCE_NAME_LENGTH} characters.`,
    );
  }
  if (PUBLIC_SOURCES.some((source) => source.name === name.toLowerCase())) {
    throw new TogmalError(
      'invalid-input',
      `"${name}" is a public source. Give your own another name, such as "my-${name}".`,
    );
  }
  return findSourceName(db, name) ?? name;
}
