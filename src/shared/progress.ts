export interface Progress {
  /** Human-readable name of the current step, e.g. "Embedding questions". */
  step: string;
  /** Completed units of this step, out of `total`. Omit both for indeterminate progress. */
  done?: number;
  total?: number;
}

/** Cheap enough to call for every row. */
export type ReportProgress = (progress: Progress) => void;

export interface JobStatus extends Progress {
  id: number;
  operation: string;
  title: string;
  /** Estimated remaining time of the current step; null until there is enough data. */
  secondsLeft: number | null;
}
