import { assessPromptsTool } from './assess-prompts.ts';
import { checkDifficultyTool } from './check-difficulty.ts';
import { describeBankTool } from './describe-bank.ts';
import type { Tool } from './tool.ts';

/** All tools are read-only, so they require no token. */
export const TOOLS: readonly Tool[] = [checkDifficultyTool, assessPromptsTool, describeBankTool];
