import type { ImportCounts } from '../../../engine/features/importing/store/plan-import.ts';
import { formatCount } from '../../text/format.ts';

export function formatImportCounts({
  newQuestions,
  knownQuestions,
  outcomes,
}: ImportCounts): [label: string, valueText: string][] {
  return [
    ['New questions', formatCount(newQuestions)],
    ['Known questions updated', formatCount(knownQuestions)],
    ['Outcomes', formatCount(outcomes)],
  ];
}
