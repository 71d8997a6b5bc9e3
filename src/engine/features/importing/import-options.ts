import { z } from 'zod';
import { TogmalError } from '../../../shared/errors.ts';

const nameSchema = z.string().trim().min(1).max(200);

/** A column or dotted path, or several whose texts are joined. */
const promptColumnSchema = z.union([nameSchema, z.array(nameSchema).min(1)]);

/** The options for reading only the prompts of a file. */
export const promptFileOptionsSchema = z.object({
  column: promptColumnSchema.optional(),
  sheet: z.string().optional(),
  encoding: nameSchema.optional(),
});

/** User-specified import options. An omitted option is inferred from the files. */
export const importOptionsSchema = z.strictObject({
  /** Source name under which the rows are stored in the bank, and by which they are removed. */
  source: nameSchema.optional(),
  /** The model's name, for files that hold one model's outcomes. */
  model: nameSchema.optional(),
  layout: z.enum(['wide', 'long', 'rate']).optional(),
  sheet: nameSchema.optional(),
  /** The encoding of a text file without a byte-order mark. */
  encoding: nameSchema.optional(),
  promptColumn: promptColumnSchema.optional(),
  /** One column per model in the wide layout; the single outcome or rate column in the other layouts. */
  outcomeColumns: z.array(nameSchema).min(1).optional(),
  modelColumn: nameSchema.optional(),
  /** Null assigns every row's domain by a nearest-neighbor vote. */
  domainColumn: nameSchema.nullable().optional(),
  /** The column of expected answers; null for none. */
  answerColumn: nameSchema.nullable().optional(),
  /** Whether the outcome columns say right or wrong, or hold answers to compare with `answerColumn`. */
  cells: z.enum(['outcomes', 'answers']).optional(),
  /** By outcome column or metric: whether a high value is a failure. By default its name decides. */
  inverted: z.record(nameSchema, z.boolean()).optional(),
  /** The metric to use as the outcome, when a file has several. */
  metric: nameSchema.optional(),
  /** Pass threshold: scores greater than or equal to it pass, and the others fail. */
  passMark: z.number().optional(),
  /** Maximum score; raw scores are divided by it. */
  outOf: z.number().positive().optional(),
  /** Removes the long prefix common to all prompts. */
  stripPrefix: z.boolean().optional(),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

/** Thrown when the files are ambiguous until the user sets the import option named by `choice`. */
export class OptionRequiredError extends TogmalError {
  readonly choice: keyof ImportOptions;
  /** For `metric`: the values to choose from. */
  readonly metrics: string[];

  constructor(choice: keyof ImportOptions, message: string, metrics: string[] = []) {
    super('invalid-input', message);
    this.choice = choice;
    this.metrics = metrics;
  }
}
