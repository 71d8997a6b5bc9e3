import { encodeCbor } from '../../storage/bytes.ts';
import type { Database } from '../../storage/database.ts';

/** Records that the stored fit covers every stored public source, and that all vectors predate preprocessing 2. */
export function trackSyncState(db: Database): void {
  db.exec(`
    -- Questions whose vectors an earlier preprocessing computed.
    CREATE TABLE stale_vectors (question INTEGER PRIMARY KEY REFERENCES questions ON DELETE CASCADE) STRICT;
    INSERT INTO stale_vectors SELECT id FROM questions;
  `);
  const sources = db.prepare("SELECT name FROM sources WHERE layer = 'public' ORDER BY rowid").pluck().all();
  db.prepare("INSERT INTO fits SELECT 'public-sources', revision, ? FROM fits WHERE name = 'public'").run(
    encodeCbor(sources),
  );
}
