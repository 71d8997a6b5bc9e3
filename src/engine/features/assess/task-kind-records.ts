import type { TaskKindRecord } from '../../../core/scoring/task-kinds.ts';
import type { BankSnapshot } from '../../bank/snapshot.ts';
import { PUBLIC_SOURCES } from '../../datasets/benchmarks/index.ts';

const recordCache = new WeakMap<BankSnapshot, TaskKindRecord[]>();

export function getTaskKindRecords(snapshot: BankSnapshot): TaskKindRecord[] {
  const records = recordCache.get(snapshot) ?? buildTaskKindRecords(snapshot);
  recordCache.set(snapshot, records);
  return records;
}

function buildTaskKindRecords({
  kind,
  groups,
  publicPartition,
  questions,
  taskKinds,
}: BankSnapshot): TaskKindRecord[] {
  const judgedSources = PUBLIC_SOURCES.filter(({ gradedBy }) => gradedBy === 'judge').map(({ name }) => name);
  const judgedKinds =
    kind === 'full'
      ? questions.listTaskKinds(judgedSources)
      : publicPartition.kind.filter((_, row) => judgedSources.includes(groups[row].source));
  return taskKinds.map((totals) => ({ ...totals, isJudged: judgedKinds.includes(totals.kind) }));
}
