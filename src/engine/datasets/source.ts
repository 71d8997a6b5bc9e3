import type { PublicDomain, Question } from '../../core/prompts/question.ts';
import type { TaskKind } from '../../core/prompts/task-kind.ts';
import type { PinnedFile } from '../download/checksum.ts';

export interface Credit {
  /** The work's name and its authors or maintainers. */
  title: string;
  url: string;
  licence: string;
}

export interface PublicQuestion extends Question {
  /** Unique within the source, and stable. */
  key: string;
  domain: PublicDomain;
  kind: TaskKind;
  /** A finer category than `domain`, if the source has one. */
  subject?: string;
  /** The answer key, where the source gives one. */
  answer?: string;
  /** The text from which the group key is computed, if not the question's text. */
  groupText?: string;
  /** Scores in [0, 1], by canonical model name. */
  outcomes: Map<string, number>;
}

/** Returns the checksum-verified bytes of one of a source's files. */
export type PinnedFileReader = (file: PinnedFile) => Promise<Buffer>;

export interface PublicSource {
  /** The short name that the bank stores, such as `mmlu-pro`. */
  name: string;
  title: string;
  credits: Credit[];
  /** What graded the answers. A `judge` is a language model. */
  gradedBy: 'program' | 'people' | 'judge';
  /** One sentence that qualifies the source's outcomes. */
  caveat?: string;
  files: PinnedFile[];
  read(readBytes: PinnedFileReader): Promise<PublicQuestion[]>;
}

/** Total download size of `sources`. A file shared by several sources counts once. */
export function computeDownloadBytes(sources: readonly PublicSource[]): number {
  const sizes = new Map(sources.flatMap(({ files }) => files.map(({ path, bytes }) => [path, bytes])));
  return [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
}
