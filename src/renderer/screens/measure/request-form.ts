import { toModelInputs, type ServerModelChoice } from './endpoints/server-model.ts';

/** An empty number input binds null. */
type OptionalNumber = number | null;

/** The options that Try it and every kind of run share. An empty field takes the engine's default. */
export const createRequestForm = () => ({
  samples: null as OptionalNumber,
  temperature: null as OptionalNumber,
  maxTokens: null as OptionalNumber,
  seed: null as OptionalNumber,
  contextTokens: null as OptionalNumber,
  timeoutSeconds: null as OptionalNumber,
  system: '',
  instruction: '',
  judge: [] as ServerModelChoice[],
});

export type RequestForm = ReturnType<typeof createRequestForm>;

export const toRequestOptions = (form: RequestForm) => ({
  settings: {
    temperature: form.temperature ?? undefined,
    maxTokens: form.maxTokens ?? undefined,
    seed: form.seed ?? undefined,
    contextTokens: form.contextTokens ?? undefined,
    system: form.system.trim() || undefined,
    instruction: form.instruction.trim() || undefined,
  },
  timeoutSeconds: form.timeoutSeconds ?? undefined,
  judge: toModelInputs(form.judge).at(0),
});
