import { TogmalError } from '../../shared/errors.ts';
import type { Database } from '../storage/database.ts';
import { computeNameKey } from '../storage/names.ts';
import type { Endpoint } from './endpoint.ts';

export const listEndpoints = (db: Database): Endpoint[] =>
  db
    .prepare<[], Omit<Endpoint, 'allowRemote'> & { allowRemote: number }>(
      'SELECT name, url, key_env AS keyEnv, allow_remote AS allowRemote FROM endpoints ORDER BY rowid',
    )
    .all()
    .map((row) => ({ ...row, allowRemote: row.allowRemote === 1 }));

export const findEndpoint = (db: Database, name: string): Endpoint | undefined =>
  listEndpoints(db).find((endpoint) => computeNameKey(endpoint.name) === computeNameKey(name));

export function getEndpoint(db: Database, name: string): Endpoint {
  const endpoint = findEndpoint(db, name);
  if (endpoint) return endpoint;
  const names = listEndpoints(db).map((candidate) => candidate.name);
  const hint =
    names.length > 0
      ? `The endpoints are: ${names.join(', ')}.`
      : 'Add one in Settings, or with "togmal endpoint add".';
  throw new TogmalError('invalid-input', `Unknown endpoint "${name}". ${hint}`);
}

/** Replaces an endpoint of the same name, including its consent. */
export function saveEndpoint(db: Database, endpoint: Endpoint): Endpoint {
  const saved = { ...endpoint, name: findEndpoint(db, endpoint.name)?.name ?? endpoint.name };
  db.prepare(
    `INSERT INTO endpoints (name, url, key_env, allow_remote) VALUES (:name, :url, :keyEnv, :allowRemote)
     ON CONFLICT DO UPDATE SET url = :url, key_env = :keyEnv, allow_remote = :allowRemote`,
  ).run({ ...saved, allowRemote: Number(saved.allowRemote) });
  return saved;
}

export function removeEndpoint(db: Database, name: string): void {
  db.prepare('DELETE FROM endpoints WHERE name = ?').run(getEndpoint(db, name).name);
}
