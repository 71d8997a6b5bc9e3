import { z } from 'zod';

/** The default port of the original ToGMAL server. */
export const DEFAULT_PORT = 6274;

const error = 'port must be an integer between 1 and 65535, or 0 for any free port';

export const portSchema = z.int({ error }).min(0, { error }).max(65535, { error });
