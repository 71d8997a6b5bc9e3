/**
 * Stub for `sharp` in the bundle. Transformers.js requires an image library at import time, but this app passes
 * it only text; the real `sharp` is 20 MB of native code that would load at every startup.
 */
export default function throwImagesUnsupported(): never {
  throw new Error('Image input is not supported: sharp is stubbed in this build.');
}
