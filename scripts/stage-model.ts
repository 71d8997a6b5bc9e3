// Copies the verified embedding model to release/model, where electron-builder.yml reads it.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { MODEL_FILES, ensureModelFiles } from '../src/engine/encoders/model-files.ts';
import { resolvePaths } from '../src/engine/runtime/paths.ts';

const modelDirectory = await ensureModelFiles(resolvePaths({}).modelCache, () => {});
for (const { path } of MODEL_FILES) await cp(join(modelDirectory, path), join('release/model', path));
