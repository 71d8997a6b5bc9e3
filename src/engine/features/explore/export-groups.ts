import type { BankAccess } from '../../bank/access.ts';
import { getBankSnapshot } from '../../bank/snapshot.ts';
import { getTopicGroup } from '../../bank/summary-partition.ts';
import { writeTable } from '../../tables/write-table.ts';
import { openBankTable } from '../export/bank-table.ts';

const GROUP_COLUMNS = ['kind', 'text', 'source', 'domain', 'questions', 'difficulty'];

/**
 * Writes topic groups, and any of the user's questions among them, in the order of `ids`. Questions also get the
 * columns of a bank export, with their outcomes.
 */
export async function exportGroups(context: BankAccess, ids: Int32Array, path: string): Promise<number> {
  const snapshot = await getBankSnapshot(context);
  const table = openBankTable(context.bank, ids, 'question');
  return writeTable(path, {
    columns: [...new Set([...GROUP_COLUMNS, ...(ids.some((id) => id > 0) ? table.columns : [])])],
    *rows() {
      for (const id of ids) {
        const group = getTopicGroup(snapshot, id);
        if (group) yield { ...group, kind: 'topic group', text: group.label, questions: group.size };
        for (const cells of table.getRows(id)) {
          const { question_text: text, source_benchmark: source, difficulty_score: difficulty } = cells;
          yield { ...cells, kind: 'question', text, source, questions: 1, difficulty };
        }
      }
    },
  });
}
