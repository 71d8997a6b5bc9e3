/** The only import of Transformers.js, and therefore of ONNX Runtime. Call it only on the main thread. */
export async function loadTransformers() {
  // Must be set before the import: otherwise ONNX Runtime creates a device id and sends telemetry to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { BertModel, BertTokenizer, env, matmul, Tensor } = await import('@huggingface/transformers');
  return { BertModel, BertTokenizer, env, matmul, Tensor };
}
