/**
 * State that survives a reload of the page but not a restart. It is kept in `history.state`, which Electron holds
 * only in memory, whereas it writes `sessionStorage` to disk.
 */
export function defineViewState<Value>(key: string) {
  const readAll = () => (history.state ?? {}) as Record<string, unknown>;
  return {
    read: () => readAll()[key] as Value | undefined,
    write: (value: Value) => history.replaceState({ ...readAll(), [key]: value }, ''),
  };
}
