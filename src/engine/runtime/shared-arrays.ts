type NumberArray =
  Uint8Array | Int8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/**
 * Returns `array` backed by a SharedArrayBuffer, which workers read without copying. Copies only if it is not
 * already shared.
 */
export function toSharedArray<TypedArray extends NumberArray>(array: TypedArray): TypedArray {
  if (array.buffer instanceof SharedArrayBuffer) return array;
  const TypedArrayConstructor = array.constructor as new (buffer: SharedArrayBuffer) => TypedArray;
  const copy = new TypedArrayConstructor(new SharedArrayBuffer(array.byteLength));
  copy.set(array);
  return copy;
}

export const createSharedFloat32Array = (length: number): Float32Array =>
  new Float32Array(new SharedArrayBuffer(4 * length));

export const createSharedInt32Array = (length: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(4 * length));
