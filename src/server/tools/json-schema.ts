import { z } from 'zod';

/**
 * Uses Zod's `io: 'input'` mode for responses too: it allows additional properties, and responses contain more
 * fields than their schemas declare.
 */
export const toJsonSchema = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' });
