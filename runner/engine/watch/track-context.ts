import type { Evidence } from '../../hadoop/evidence.ts';
import type { Text } from '../../messages/message.ts';
import type { CheckContext } from '../check.ts';
import type { ReviewItem } from '../result.ts';
import { type Dependency, toParentDependency } from './fingerprints.ts';

/** A side effect of a check. It is data, because a closure would retain the whole grading that created it. */
export type Effect =
  | { kind: 'advice'; text: Text }
  | { kind: 'review'; item: ReviewItem }
  | { kind: 'job'; id: string }
  | { kind: 'file'; name: string }
  | { kind: 'sandbox' };

/** Repeats `effect` in the `context` of a later grading. */
export function replayEffect(effect: Effect, context: CheckContext): unknown {
  switch (effect.kind) {
    case 'advice':
      return context.advise(effect.text);
    case 'review':
      return context.requestReview(effect.item);
    case 'job':
      return context.creditJob(effect.id);
    // The engine adds advice on each renamed file that a step requests.
    case 'file':
      return context.submission.bytes(effect.name).catch(() => undefined);
    // The engine reports the isolation level if a session was opened. An unused session starts no process.
    case 'sandbox':
      return context.openSandboxSession(new Map());
  }
}

interface Tracker {
  addDependency: (dependency: Dependency) => void;
  addEffect: (effect: Effect) => void;
}

/** Wraps `context`, and reports what a check reads from the submission and what it adds to the result. */
export function trackContext(context: CheckContext, { addDependency, addEffect }: Tracker): CheckContext {
  const { submission } = context;

  const trackCalls =
    <Args extends unknown[], Value>(call: (...args: Args) => Value, onCall: (...args: Args) => void) =>
    (...args: Args): Value => {
      onCall(...args);
      return call(...args);
    };
  const trackFile = (name: string): void => {
    addDependency(`file:${name}`);
    addEffect({ kind: 'file', name });
  };
  const trackSandbox = (): void => addEffect({ kind: 'sandbox' });
  const trackEvidence = (evidence: Evidence): Evidence => ({
    ...evidence,
    runningJobs: trackCalls(evidence.runningJobs, () => addDependency('runningJobs:')),
    hdfs: {
      list: trackCalls(evidence.hdfs.list, (path) => addDependency(`directory:${path}`)),
      read: trackCalls(evidence.hdfs.read, (path) => addDependency(toParentDependency(path))),
    },
  });

  return {
    ...context,
    advise: trackCalls(context.advise, (text) => addEffect({ kind: 'advice', text })),
    requestReview: trackCalls(context.requestReview, (item) => addEffect({ kind: 'review', item })),
    creditJob: trackCalls(context.creditJob, (id) => addEffect({ kind: 'job', id })),
    openSandboxSession: trackCalls(context.openSandboxSession, trackSandbox),
    program: async (file, ...options) => {
      trackFile(file);
      const program = await context.program(file, ...options);
      addDependency(`program:${file}`);
      trackSandbox();
      return program;
    },
    submission: {
      // No spread, so that the compiler reports a new member that is not tracked.
      label: submission.label,
      workspace: submission.workspace,
      listUnreadableUploads: submission.listUnreadableUploads,
      close: submission.close,
      bytes: trackCalls(submission.bytes, trackFile),
      text: trackCalls(submission.text, trackFile),
      getPath: trackCalls(submission.getPath, (name) => addDependency(`file:${name}`)),
      readMetadataFile: trackCalls(submission.readMetadataFile, (name) => addDependency(`metadata:${name}`)),
      scripts: trackCalls(submission.scripts, () => addDependency('scripts:')),
      readProgramFiles: trackCalls(submission.readProgramFiles, (paths) =>
        addDependency(`programFiles:${JSON.stringify(paths)}`),
      ),
      evidence: async () => {
        addDependency('jobs:');
        return trackEvidence(await submission.evidence());
      },
    },
  };
}
