// The IPC messages between a class run and its worker processes.
import type { DataSource, ExpectedCounts } from '../../dataset/dataset.ts';
import type { StudentIds } from '../../engine/due-logs.ts';
import type { Selection } from '../../engine/plan.ts';
import type { Result } from '../../engine/result.ts';
import type { Language } from '../../messages/language.ts';
import type { Upload } from '../downloads/upload.ts';
import type { StudentFile } from '../output/student-files.ts';

/** The options from which each worker creates its grading session. */
export interface WorkerOptions {
  /** The path of lab.yaml. */
  labPath: string;
  selection: Selection;
  seed: number;
  isolate: boolean;
  hiddenPaths: string[];
  logs: DataSource;
}

export interface GradedUpload {
  result: Result;
  jobIds: string[];
  runCounts?: Record<string, number>;
  files?: StudentFile[];
  /** The paths that the lab's modules have read in this worker. */
  labReads?: string[];
}

export type WorkerRequest =
  | { kind: 'initialize'; options: WorkerOptions; language: Language; courseKey?: string }
  | { kind: 'grade'; upload: Upload; students?: StudentIds };

export type WorkerResponse =
  | { kind: 'ready'; notice?: string }
  | { kind: 'startup-error'; message: string }
  | { kind: 'graded'; graded: GradedUpload };

/** Sent by a worker while it grades. The parent computes the counts of each aggregator once for all workers. */
export interface CountsRequest {
  kind: 'counts-request';
  aggregatorName: string;
}

/** Has either `counts` or `error`. */
export interface CountsResponse {
  kind: 'counts-response';
  aggregatorName: string;
  counts?: ExpectedCounts;
  error?: string;
}

/** The messages of a worker's SharedMemo. The first worker to request a `key` computes its value for all. */
export type SharedValueMessage =
  | { kind: 'value-request'; key: string }
  | { kind: 'value-computed'; key: string; json: string }
  | { kind: 'value-abandoned'; key: string };

/** Without `json`, the worker must compute the value and send it, or abandon it. */
export interface SharedValueResponse {
  kind: 'value-response';
  key: string;
  json?: string;
}

export type ParentMessage = WorkerRequest | CountsResponse | SharedValueResponse;
export type WorkerMessage = WorkerResponse | CountsRequest | SharedValueMessage;
