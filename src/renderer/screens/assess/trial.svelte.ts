import { SvelteMap } from 'svelte/reactivity';
import type { OperationInput, OperationOutput } from '../../../engine/api/operations.ts';
import { callOperation, onEngineEvent } from '../../rpc/client.ts';
import { LatestTask } from '../../state/latest-task.svelte.ts';
import type { UserGrade } from '../measure/responses/grade-keys.ts';

type TrialInput = OperationInput<'measure.try'>;
type ResponseId = Record<'model' | 'sample', number>;

const getResponseKey = ({ model, sample }: ResponseId) => `${model} ${sample}`;

/** One prompt's run on the user's models, with the user's grades. Nothing is stored until it is saved. */
export class Trial {
  readonly task = new LatestTask<OperationOutput<'measure.try'>>();
  readonly input: TrialInput;
  readonly models: { label: string; isRemote: boolean }[];
  /** The text received so far, ordered by model and then by sample. */
  readonly streams: (ResponseId & { text: string; reasoning: string })[] = $state([]);
  /** True while the bank holds the current grades. */
  isSaved = $state(false);
  readonly #corrections = new SvelteMap<string, UserGrade>();

  readonly responses = $derived(
    this.task.value?.responses.map((response) => {
      const correction = this.#corrections.get(getResponseKey(response));
      return { ...response, grade: correction ?? response.grade, isCorrected: correction !== undefined };
    }),
  );

  /** One entry for each graded response, under the model's name in the bank. */
  readonly outcomes = $derived.by(() =>
    (this.responses ?? [])
      .filter(({ grade }) => grade !== 'ungraded')
      .map(({ model, grade }) => ({ model: this.models[model].label, passed: grade === 'pass' })),
  );

  constructor(input: TrialInput, models: Trial['models']) {
    this.input = input;
    this.models = models;
  }

  async run(): Promise<void> {
    const tryId = crypto.randomUUID();
    const sampleCount = this.input.samples ?? 1;
    for (const model of this.models.keys())
      for (let sample = 0; sample < sampleCount; sample++)
        this.streams.push({ model, sample, text: '', reasoning: '' });
    const unsubscribe = onEngineEvent((event) => {
      if (event.type !== 'response-text' || event.tryId !== tryId) return;
      const stream = this.streams[event.model * sampleCount + event.sample];
      stream.text += event.text;
      stream.reasoning += event.reasoning;
    });
    await this.task.run((options) => callOperation('measure.try', { ...this.input, tryId }, options));
    unsubscribe();
  }

  setGrade(response: ResponseId, grade: UserGrade | null): void {
    if (grade) this.#corrections.set(getResponseKey(response), grade);
    else this.#corrections.delete(getResponseKey(response));
    this.isSaved = false;
  }
}
