import { PARAMETER_NAMES, type ScoringParameters } from '../../../core/scoring/parameters.ts';
import { hasOverride, applyParameterChanges, type Settings } from '../../../core/scoring/preset.ts';
import type { OperationOutput } from '../../../engine/api/operations.ts';
import { callOperation } from '../../rpc/client.ts';
import { status } from '../../state/status.svelte.ts';

type StoredState = OperationOutput<'workbench.get'>;
type Presets = OperationOutput<'presets.list'>;

const MAX_UNDO_STEPS = 200;

export const areParametersEqual = (a: ScoringParameters, b: ScoringParameters): boolean =>
  a.adaptive === b.adaptive && PARAMETER_NAMES.every((name) => a[name] === b[name]);

export function areSettingsEqual(a: Settings, b: Settings): boolean {
  const domains = Object.keys(a.domains);
  return (
    areParametersEqual(a.parameters, b.parameters) &&
    domains.length === Object.keys(b.domains).length &&
    domains.every(
      (domain) => hasOverride(b, domain) && areParametersEqual(a.domains[domain], b.domains[domain]),
    )
  );
}

/** State shared by the Workbench panels: the slider settings, their undo history, and the persisted options. */
export class WorkbenchState {
  /** The domain whose override the sliders edit; null for the shared parameters. */
  domain: string | null = $state(null);
  objective: StoredState['objective'];
  grid: StoredState['grid'];
  byDomain: boolean;
  #partition: StoredState['layer'];
  #draft: Settings | null;
  /** The settings when the current drag started; null when no drag is in progress. */
  #settingsBeforeDrag: Settings | null = $state.raw(null);
  #undoStack: Settings[] = $state.raw([]);
  #redoStack: Settings[] = $state.raw([]);
  readonly #getPresets: () => Presets;

  constructor(stored: StoredState, getPresets: () => Presets) {
    this.objective = $state(stored.objective);
    this.grid = $state.raw(stored.grid);
    this.byDomain = $state(stored.byDomain);
    this.#partition = $state(stored.layer);
    this.#draft = $state.raw(stored.draft);
    this.#getPresets = getPresets;

    $effect(() => {
      if (this.#settingsBeforeDrag) return;
      // With a null draft the sliders track the active preset, including changes made by another process.
      if (!this.isModified) this.#draft = null;
      const { objective, grid, byDomain } = this;
      void callOperation('workbench.put', {
        draft: this.#draft,
        layer: this.#partition,
        objective,
        grid,
        byDomain,
      });
    });
  }

  get presets(): Presets {
    return this.#getPresets();
  }

  get settings(): Settings {
    return this.#draft ?? this.presets.active;
  }

  get isModified(): boolean {
    return !areSettingsEqual(this.settings, this.presets.active);
  }

  get hasUserRows(): boolean {
    return status.bank?.sources.some(({ layer: partition }) => partition === 'own') ?? false;
  }

  /** The bank partition that settings are evaluated on. */
  get layer(): StoredState['layer'] {
    return this.hasUserRows ? this.#partition : 'public';
  }

  set layer(partition: StoredState['layer']) {
    this.#partition = partition;
  }

  /** False for the public partition of the summary bank, which stores no individual questions. */
  get hasQuestions(): boolean {
    return this.layer === 'own' || status.bank?.kind === 'full';
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  /** Applies `changes` to the draft. All calls until `commitChange` form one undo step. */
  updateParameters(changes: Partial<ScoringParameters>): void {
    this.#settingsBeforeDrag ??= this.settings;
    this.#draft = applyParameterChanges(this.settings, this.domain, changes);
  }

  /** Discards the changes since the last `commitChange`. */
  revertChange(): void {
    if (this.#settingsBeforeDrag) this.#draft = this.#settingsBeforeDrag;
  }

  commitChange(): void {
    if (this.#settingsBeforeDrag && !areSettingsEqual(this.#settingsBeforeDrag, this.settings)) {
      this.#undoStack = [...this.#undoStack.slice(1 - MAX_UNDO_STEPS), this.#settingsBeforeDrag];
      this.#redoStack = [];
    }
    this.#settingsBeforeDrag = null;
  }

  loadSettings({ parameters, domains }: Settings): void {
    this.#settingsBeforeDrag ??= this.settings;
    this.#draft = { parameters, domains };
    this.commitChange();
  }

  undo(): void {
    this.commitChange();
    [this.#undoStack, this.#redoStack] = this.#stepHistory(this.#undoStack, this.#redoStack);
  }

  redo(): void {
    this.commitChange();
    [this.#redoStack, this.#undoStack] = this.#stepHistory(this.#redoStack, this.#undoStack);
  }

  #stepHistory(from: Settings[], to: Settings[]): [Settings[], Settings[]] {
    if (from.length === 0) return [from, to];
    const previous = this.settings;
    this.#draft = from[from.length - 1];
    return [from.slice(0, -1), [...to, previous]];
  }
}
