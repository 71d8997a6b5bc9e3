/** One option of a select or a row of tabs. */
export interface Choice<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

export function buildChoices<Value extends string>(
  values: readonly Value[],
  getLabel: (value: Value) => string = (value) => value,
): Choice<Value>[] {
  return values.map((value) => ({ value, label: getLabel(value) }));
}
