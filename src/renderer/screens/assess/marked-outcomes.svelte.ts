import { SvelteMap } from 'svelte/reactivity';
import type { ObservedOutcome } from '../../../core/predictor/prediction-interval.ts';

/** The outcomes that the user has marked and not saved, by prompt. They last until the window closes. */
export class MarkedOutcomes {
  readonly #outcomesByPrompt = new SvelteMap<string, ObservedOutcome[]>();

  list(prompt: string): ObservedOutcome[] {
    return this.#outcomesByPrompt.get(prompt) ?? [];
  }

  /** Marks the outcome, or removes the mark if it is already `passed`. */
  toggle(prompt: string, { model, passed }: ObservedOutcome): void {
    const outcomes = this.list(prompt);
    const others = outcomes.filter((outcome) => outcome.model !== model);
    const isMarked = outcomes.some((outcome) => outcome.model === model && outcome.passed === passed);
    this.#outcomesByPrompt.set(prompt, isMarked ? others : [...others, { model, passed }]);
  }

  /** Removes only `outcomes`, so that a mark made while they were being saved is retained. */
  remove(prompt: string, outcomes: readonly ObservedOutcome[]): void {
    this.#outcomesByPrompt.set(
      prompt,
      this.list(prompt).filter((outcome) => !outcomes.includes(outcome)),
    );
  }
}
