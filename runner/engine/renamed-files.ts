import { posix } from 'node:path';
import { engineMessages } from '../messages/engine.ts';
import { formatText } from '../messages/message.ts';
import { misplacedFileMessages } from '../messages/misplaced-files.ts';
import { normalizeName } from '../submission/layout.ts';
import type { Submission } from '../submission/submission.ts';
import type { CheckContext } from './check.ts';

type FileReaders = Pick<CheckContext, 'submission' | 'program'>;

/** Wraps the readers of one step. `listAdvice` returns a sentence for each file that they read under another name than the lab's, or in a subdirectory of the workspace. */
export function trackRenamedFiles({ submission, program }: FileReaders): {
  readers: FileReaders;
  listAdvice: () => Promise<string[]>;
} {
  const requestedFiles = new Set<string>();
  const trackRequests =
    <Rest extends unknown[], Value>(read: (name: string, ...rest: Rest) => Value) =>
    (name: string, ...rest: Rest): Value => {
      requestedFiles.add(name);
      return read(name, ...rest);
    };
  return {
    readers: {
      program: trackRequests(program),
      submission: {
        ...submission,
        bytes: trackRequests(submission.bytes),
        text: trackRequests(submission.text),
      },
    },
    listAdvice: async () => {
      const advice = await Promise.all(
        [...requestedFiles].sort().map((name) => describeRename(submission, name)),
      );
      return advice.filter((text) => text !== undefined);
    },
  };
}

async function describeRename(submission: Submission, name: string): Promise<string | undefined> {
  // The check that requested the file has already received this error.
  const path = await submission.getPath(name).catch(() => undefined);
  if (path === undefined) return undefined;
  if (normalizeName(posix.basename(path)) !== normalizeName(name))
    return formatText(engineMessages.renamedFile({ path, name }));
  const { workspace } = submission;
  if (workspace === undefined || !path.includes('/')) return undefined;
  return formatText(
    misplacedFileMessages.inSubdirectory({ name, workspace, path: posix.join(workspace, path) }),
  );
}
