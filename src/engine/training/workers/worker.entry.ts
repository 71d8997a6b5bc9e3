import { TASKS } from './tasks.ts';

export default function runTask({ name, input }: { name: keyof typeof TASKS; input: unknown[] }): unknown {
  const task = TASKS[name] as (...input: unknown[]) => unknown;
  return task(...input);
}
