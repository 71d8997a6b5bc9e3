export interface BackupContents {
  /** Number of stored rows; 0 for a bank that has only the built-in summary. */
  questions: number;
  /** How many of `questions` the user imported or saved. */
  ownQuestions: number;
  suites: number;
  presets: number;
  runs: number;
  /** Number of history entries. */
  history: number;
}

export interface RestorePlan {
  /** When the backup was written, as an ISO 8601 time. */
  savedAt: string;
  backup: BackupContents;
  /** What the restore replaces. `history` is 0 if the backup has none, because the current history is then kept. */
  replaced: BackupContents;
}

const formatCountWithNoun = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Formats the counts, e.g. "42,167 questions (12 your own), 1 suite, 3 presets and 2 runs". */
export function describeBackupContents(contents: BackupContents): string {
  const { questions, ownQuestions, suites, presets, runs, history } = contents;
  return new Intl.ListFormat('en-GB').format([
    formatCountWithNoun(questions, 'question') +
      (ownQuestions > 0 ? ` (${ownQuestions.toLocaleString('en')} your own)` : ''),
    formatCountWithNoun(suites, 'suite'),
    formatCountWithNoun(presets, 'preset'),
    formatCountWithNoun(runs, 'run'),
    ...(history > 0 ? [formatCountWithNoun(history, 'history prompt')] : []),
  ]);
}

/** One sentence each for what the backup holds, what it replaces, and what is kept. */
export function describeRestorePlan({ savedAt, backup, replaced }: RestorePlan): string[] {
  const date = new Date(savedAt).toLocaleDateString('en-GB', { dateStyle: 'long' });
  const losesPublicBank =
    replaced.questions > replaced.ownQuestions && backup.questions === backup.ownQuestions;
  return [
    `The backup of ${date} holds ${describeBackupContents(backup)}.`,
    `It replaces ${describeBackupContents(replaced)}.`,
    ...(losesPublicBank
      ? ['It has no full public bank, so scores will come from the built-in summary.']
      : []),
    `${backup.history === 0 ? 'Your history is kept. ' : ''}Whatever is replaced is first saved as a safety copy in the data directory.`,
  ];
}

export function describeSafetyCopies(names: readonly string[]): string {
  return `Removed text may remain in ${names.length === 1 ? 'a safety copy' : `${names.length} safety copies`} made before a restore.`;
}
