import { Encoder } from 'cbor-x';

// Plain CBOR maps and RFC 8746 typed arrays, which any CBOR reader understands.
const cbor = new Encoder({ useRecords: false, mapsAsObjects: true });

export const encodeCbor = (value: unknown): Buffer => cbor.encode(value);

/** Does not validate the result: use it only on bytes from `encodeCbor`. */
export const decodeCbor = (bytes: Uint8Array): unknown => cbor.decode(bytes);

/** Returns a Buffer over the memory of `array`, without copying. */
export function viewAsBuffer(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

export function copyToFloat32Array(bytes: Uint8Array): Float32Array {
  return new Float32Array(Uint8Array.from(bytes).buffer);
}
