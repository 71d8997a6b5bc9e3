/** A plain copy of `value`: Svelte's state proxies cannot be sent to another process. */
export function snapshotState(value: unknown): unknown {
  return $state.snapshot(value);
}
