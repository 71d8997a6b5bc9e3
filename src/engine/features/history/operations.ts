import { z } from 'zod';
import { assessPrompt } from '../assess/assess.ts';
import { assessInputSchema } from '../assess/request.ts';
import { defineOperation } from '../define-operation.ts';
import {
  addToHistory,
  getHistoryCollection,
  isHistoryEnabled,
  searchHistory,
  setHistoryEnabled,
} from './history.ts';

export const historyOperations = {
  /** Newest first. With `search`, only the prompts that contain each of its words, in any letter case. */
  'history.list': defineOperation({
    input: z.object({ search: z.string().max(1000).default('') }),
    run: ({ workspace }, { search }) => searchHistory(workspace, search),
  }),

  /** Returns null, and stores nothing, while the history is off. */
  'history.add': defineOperation({
    input: assessInputSchema,
    run: async (context, input) => addToHistory(context.workspace, await assessPrompt(context, input), input),
  }),

  /** Removes one entry, or all of them. */
  'history.clear': defineOperation({
    input: z.object({ id: z.string().optional() }),
    run({ workspace }, { id }) {
      if (id === undefined) getHistoryCollection(workspace).clear();
      else getHistoryCollection(workspace).remove(id);
    },
  }),

  /** Returns whether prompts are recorded, after applying `enabled`. Turning it off keeps the existing entries. */
  'history.settings': defineOperation({
    input: z.object({ enabled: z.boolean().optional() }),
    run({ workspace }, { enabled }) {
      if (enabled !== undefined) setHistoryEnabled(workspace, enabled);
      return { enabled: isHistoryEnabled(workspace) };
    },
  }),
};
