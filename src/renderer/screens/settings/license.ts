/** An entry of `licences.json`, which the build writes to the renderer's output directory. */
export interface License {
  name: string;
  version: string;
  /** An SPDX expression. */
  identifier?: string;
  text?: string;
}
