import type { Settings } from '../../../core/scoring/preset.ts';
import { showToast } from '../../state/toasts.svelte.ts';
import { areParametersEqual, type WorkbenchState } from './workbench-state.svelte.ts';

/** Loads `settings`, and shows a toast that says what became of each existing domain override. */
export function loadIntoSliders(workbench: WorkbenchState, settings: Settings): void {
  const previous = workbench.settings;
  const domains = Object.keys(previous.domains);
  const replaced = domains.filter(
    (domain) => !areParametersEqual(previous.domains[domain], settings.domains[domain]),
  );
  const retainedDomains = domains.filter((domain) => !replaced.includes(domain));
  workbench.loadSettings(settings);
  const sentences = [
    'Loaded into the sliders.',
    retainedDomains.length > 0 && `Your settings for ${retainedDomains.join(', ')} are kept.`,
    replaced.length > 0 && `Your settings for ${replaced.join(', ')} are replaced.`,
    'Press Save to use them.',
  ];
  showToast(sentences.filter(Boolean).join(' '), {
    label: 'Undo',
    run: () => workbench.loadSettings(previous),
  });
}
