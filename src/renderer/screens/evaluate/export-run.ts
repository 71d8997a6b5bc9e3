import type { Run } from '../../../core/evaluation/run.ts';
import { renderReport } from '../../report/report.ts';
import { callOperation } from '../../rpc/client.ts';
import { saveAs, saveBlob } from '../../rpc/platform.ts';
import type { TableFormat } from '../../state/save-table.ts';
import { showToast } from '../../state/toasts.svelte.ts';
import { buildFileName } from '../../text/format.ts';
import { buildRunReport } from './run-report.ts';
import { formatRunTitle } from './run-text.ts';

export const RUN_EXPORT_FORMATS = ['html', 'csv', 'json'] as const;

async function saveRunPart(run: Run, part: 'figures' | 'questions', format: string): Promise<void> {
  await saveAs(buildFileName(`${formatRunTitle(run)} ${part}`, format), async (file) => {
    await callOperation('runs.export', { id: run.id, file, part });
    showToast(`Saved ${file.name}.`);
  });
}

/** Only the HTML report includes `other`, the compared run. */
export async function exportRun(
  run: Run,
  format: (typeof RUN_EXPORT_FORMATS)[number],
  other?: Run,
): Promise<void> {
  if (format !== 'html') return saveRunPart(run, 'figures', format);
  const report = await renderReport(buildRunReport(run, other));
  if (await saveBlob(buildFileName(`${formatRunTitle(run)} report`, format), report))
    showToast('Saved the report.');
}

export const exportRunQuestions = (run: Run, format: TableFormat): Promise<void> =>
  saveRunPart(run, 'questions', format);
