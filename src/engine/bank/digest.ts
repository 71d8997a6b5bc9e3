import { hash } from 'node:crypto';
import { computeIdentityKey, computeGroupKey } from '../../core/prompts/question.ts';

/** SHA-256 truncated to 96 bits: small enough to index, with a negligible collision probability at bank sizes. */
export const computeDigest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 16);

export const computeIdentityDigest = (prompt: string): string => computeDigest(computeIdentityKey(prompt));

export const computeGroupDigest = (text: string): string => computeDigest(computeGroupKey(text));
