export type UserGrade = 'pass' | 'fail';

const GRADES_BY_KEY: Partial<Record<string, UserGrade>> = { p: 'pass', f: 'fail' };

/** The grade that `event` assigns: P passes and F fails. Undefined for other keys, a held key, or typing in a field. */
export function getGradeForKey({
  key,
  ctrlKey,
  metaKey,
  altKey,
  repeat,
  target,
}: KeyboardEvent): UserGrade | undefined {
  const isTyping = target instanceof Element && target.matches('input, textarea, select');
  if (ctrlKey || metaKey || altKey || repeat || isTyping) return undefined;
  return GRADES_BY_KEY[key.toLowerCase()];
}
