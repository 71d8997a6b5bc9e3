import { untrack } from 'svelte';
import type { FileHandle } from '../../shared/protocol.ts';
import { defineViewState } from './view-state.ts';

/** Maps each screen name to the payload type that `openScreen` accepts for it. */
export interface ScreenPayloads {
  assess: { prompt: string; model?: string };
  'score-file': { file?: FileHandle; model?: string };
  vary: { prompt: string };
  /** `id` and `name` identify a result of `scoreFile.run`. */
  triage: { id: string; name: string; model?: string };
  workbench: { view: 'suite' | 'search' };
  /** `suiteId` opens a new run of that suite, and `runId` a stored run. */
  measure: { suiteId: string } | { runId: string };
  evaluate: never;
  bank: { view?: 'models'; source?: string; model?: string; showsPrompt?: boolean };
  settings: { section: 'bank' | 'endpoints' | 'model' | 'privacy' | 'about' };
}

export type ScreenName = keyof ScreenPayloads;

const savedScreen = defineViewState<ScreenName>('screen');

class Navigation {
  current: ScreenName = $state(savedScreen.read() ?? 'assess');
  pending: Partial<ScreenPayloads> = $state.raw({});
}

export const navigation = new Navigation();

export function openScreen<Name extends ScreenName>(name: Name, payload?: ScreenPayloads[Name]): void {
  navigation.current = name;
  savedScreen.write(name);
  if (payload) navigation.pending = { ...navigation.pending, [name]: payload };
}

/** Calls `handlePayload` with each payload sent to screen `name`, including one sent before the screen was mounted. */
export function onPayload<Name extends ScreenName>(
  name: Name,
  handlePayload: (payload: ScreenPayloads[Name]) => void,
): void {
  $effect(() => {
    const payload = navigation.pending[name];
    if (!payload) return;
    navigation.pending = { ...navigation.pending, [name]: undefined };
    untrack(() => handlePayload(payload));
  });
}
