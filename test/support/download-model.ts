import { ensureModelFiles } from '../../src/engine/encoders/model-files.ts';
import { resolvePaths } from '../../src/engine/runtime/paths.ts';

/** Vitest global setup: downloads the model once, so that parallel test files do not race to download it. */
export default async function downloadModel() {
  await ensureModelFiles(resolvePaths({}).modelCache, () => undefined, true);
}
