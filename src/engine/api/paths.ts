// Where the app's files are, for the main process, which opens no engine.
export { resolvePaths, RESOURCES_DIRECTORY } from '../runtime/paths.ts';
export { UPLOAD_DIRECTORY_PREFIX } from '../runtime/output-paths.ts';
export { createScratchDirectory, removeTemporaryPath } from '../storage/scratch.ts';
