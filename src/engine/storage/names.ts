import { z } from 'zod';
import { normalizeUnicode } from '../../core/prompts/unicode.ts';

const MAX_NAME_LENGTH = 80;

const normalizeName = (name: string) =>
  normalizeUnicode(name, 'NFC')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();

/** The name of a suite or a preset. Names are compared case-insensitively. */
export const nameSchema = z
  .string({ error: 'name must be text' })
  .overwrite(normalizeName)
  .min(1, { error: 'name cannot be empty' })
  .max(MAX_NAME_LENGTH, { error: `name must be at most ${MAX_NAME_LENGTH} characters long` });

export const computeNameKey = (name: string): string => normalizeName(name).toLowerCase();

/**
 * `requested` if it is not in `existing`, otherwise with the first free suffix " 2", " 3", ...; truncated to
 * `MAX_NAME_LENGTH`.
 */
export function generateUniqueName(requested: string, existing: readonly { name: string }[]): string {
  const keys = new Set(existing.map(({ name }) => computeNameKey(name)));
  let name = requested.slice(0, MAX_NAME_LENGTH).trim();
  for (let suffix = 2; keys.has(computeNameKey(name)); suffix++)
    name = `${requested.slice(0, MAX_NAME_LENGTH - 6).trim()} ${suffix}`;
  return name;
}
