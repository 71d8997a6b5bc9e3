import { z } from 'zod';
import { getErrorMessage, TogmalError } from '../../shared/errors.ts';

type DeepRequired<Value> = Value extends ArrayBufferView
  ? Value
  : { [Key in keyof Value]-?: DeepRequired<Value[Key]> };

/** `unknown` if both types have the same keys and value types at every depth, and otherwise `never`. */
type RequireSameShape<First, Second> = [DeepRequired<First>, DeepRequired<Second>] extends [
  DeepRequired<Second>,
  DeepRequired<First>,
]
  ? unknown
  : never;

/**
 * Declares the stored shape of the internal type `Data`. Adding, removing or renaming a field of `Data`, even an
 * optional one, fails the type check here: change the schema too, and add a migration.
 * `buildSchema` runs on first use, so an unused schema adds nothing to the start-up time.
 */
export function defineStoredSchema<Data>() {
  return <Schema extends z.ZodType<Data>>(
    buildSchema: () => Schema & RequireSameShape<z.output<Schema>, Data>,
  ): z.ZodType<Data> => z.lazy(buildSchema);
}

const buildInstanceSchema = <Value>(type: abstract new () => unknown) =>
  z.custom<Value>((value) => value instanceof type, { error: `expected ${type.name}` });

export const int8ArraySchema = buildInstanceSchema<Int8Array>(Int8Array);
export const uint8ArraySchema = buildInstanceSchema<Uint8Array>(Uint8Array);
export const int32ArraySchema = buildInstanceSchema<Int32Array>(Int32Array);
export const float32ArraySchema = buildInstanceSchema<Float32Array>(Float32Array);
export const float64ArraySchema = buildInstanceSchema<Float64Array>(Float64Array);

interface Primitives {
  string: string;
  number: number;
  boolean: boolean;
}

export const isArrayOfType = (value: unknown, type: keyof Primitives): boolean =>
  Array.isArray(value) && value.every((element) => typeof element === type);

/** For long arrays: unlike `z.array`, it allocates nothing per element. */
export const buildColumnSchema = <Type extends keyof Primitives>(type: Type) =>
  z.custom<Primitives[Type][]>((value) => isArrayOfType(value, type), {
    error: `expected an array of ${type}s`,
  });

function findSchemaViolation(schema: z.ZodType, value: unknown): string | undefined {
  // Most stored values are read once per process, which does not repay compiling a parser.
  const issue = schema.safeParse(value, { jitless: true }).error?.issues[0];
  return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
}

/**
 * Returns the result of `decode` unchanged, or throws `damaged` if it throws or violates `schema`.
 * `subject` starts the error message: `Fit "public" in bank.sqlite`.
 */
export function decodeStored<Data>(schema: z.ZodType<Data>, subject: string, decode: () => unknown): Data {
  let violation: string | undefined;
  try {
    const value = decode();
    violation = findSchemaViolation(schema, value);
    if (violation === undefined) return value as Data;
  } catch (error) {
    violation = getErrorMessage(error);
  }
  throw new TogmalError('damaged', `${subject} is damaged (${violation}). It was not changed.`);
}

/** Throws before a write that `decodeStored` could not read back. */
export function assertStorable(schema: z.ZodType, subject: string, value: unknown): void {
  const violation = findSchemaViolation(schema, value);
  if (violation === undefined) return;
  throw new TogmalError('internal', `${subject} violates its schema (${violation}), and was not saved.`);
}
