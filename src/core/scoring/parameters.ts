import { z } from 'zod';

export interface ParameterSpec {
  label: string;
  help: string;
  default: number;
  min: number;
  max: number;
  step: number;
  advanced?: boolean;
}

/** The numeric parameters of the adaptive score. Sliders, flags and schemas are generated from this table. */
export const PARAMETERS = {
  k: {
    label: 'Neighbours',
    help: 'How many of the nearest questions are averaged',
    default: 5,
    min: 1,
    max: 50,
    step: 1,
  },
  similarityThreshold: {
    label: 'Similarity threshold',
    help: 'A prompt is penalised when its best match is less similar than this',
    default: 0.7,
    min: 0,
    max: 1,
    step: 0.01,
  },
  lowSimPenalty: {
    label: 'Low-similarity penalty',
    help: 'Added for each unit by which the best match falls short of the threshold',
    default: 0.5,
    min: 0,
    max: 2,
    step: 0.01,
  },
  variancePenalty: {
    label: 'Variance penalty',
    help: "Multiplies the variance of the neighbours' similarities, once that passes its threshold",
    default: 2,
    min: 0,
    max: 10,
    step: 0.1,
  },
  lowAvgPenalty: {
    label: 'Low-average penalty',
    help: "Added for each unit by which the neighbours' mean similarity falls short of its threshold",
    default: 0.4,
    min: 0,
    max: 2,
    step: 0.01,
  },
  varianceThreshold: {
    label: 'Variance threshold',
    help: 'The variance penalty applies only above this variance',
    default: 0.05,
    min: 0,
    max: 0.25,
    step: 0.001,
    advanced: true,
  },
  varianceCap: {
    label: 'Variance cap',
    help: 'The most that the variance penalty can add',
    default: 0.3,
    min: 0,
    max: 1,
    step: 0.01,
    advanced: true,
  },
  lowAvgThreshold: {
    label: 'Average threshold',
    help: 'The low-average penalty applies only below this mean similarity',
    default: 0.5,
    min: 0,
    max: 1,
    step: 0.01,
    advanced: true,
  },
} as const satisfies Record<string, ParameterSpec>;

export type ParameterName = keyof typeof PARAMETERS;

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

export interface ScoringParameters extends Record<ParameterName, number> {
  /** When false, the penalty is 0. */
  adaptive: boolean;
}

function mapParameters<Value>(getValue: (name: ParameterName) => Value): Record<ParameterName, Value> {
  return Object.fromEntries(PARAMETER_NAMES.map((name) => [name, getValue(name)])) as Record<
    ParameterName,
    Value
  >;
}

export const DEFAULT_PARAMETERS: Readonly<ScoringParameters> = {
  ...mapParameters((name) => PARAMETERS[name].default),
  adaptive: true,
};

/** Schema for the value of parameter `name`; validation errors refer to it as `displayName`. */
export function createParameterSchema(name: ParameterName, displayName: string = name): z.ZodNumber {
  const { min, max, step, help } = PARAMETERS[name];
  const error = `${displayName} must be ${step === 1 ? 'a whole number' : 'a number'} between ${min} and ${max}`;
  return (step === 1 ? z.int({ error }) : z.number({ error }))
    .min(min, { error })
    .max(max, { error })
    .describe(help);
}

export const parametersSchema = z.strictObject({
  ...mapParameters((name) => createParameterSchema(name)),
  adaptive: z.boolean(),
});
