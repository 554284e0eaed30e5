import { type Lab, listSubmittedFiles } from '../config/lab.ts';
import { isUnreadableArchiveFailure } from '../files/archives.ts';
import type { FileTree } from '../files/file-tree.ts';
import { READ_QUOTAS } from '../files/limits.ts';
import { applyReadQuota } from '../files/read-quota.ts';
import type { Evidence } from '../hadoop/evidence.ts';
import { Failure } from '../messages/failure.ts';
import { fileMistakes } from '../messages/file-mistakes.ts';
import { submissionMessages } from '../messages/submission.ts';
import { memoizeOnce } from '../utils/memoize.ts';
import { createLabFileMatcher } from './file-names.ts';
import { createLabFileReader } from './lab-files.ts';
import { createLayout, isNamedLikeEvidence, type Layout } from './layout.ts';
import { openSavedEvidence } from './saved-evidence.ts';
import { collectScriptFiles } from './scripts.ts';
import type { Submission } from './submission.ts';

/** Decodes `content` in the encoding that its BOM names, or as UTF-8 if it has none. Drops the BOM. */
export async function decodeText(name: string, content: Buffer): Promise<string> {
  const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
  const decoder = new TextDecoder(getBOMEncoding(content) ?? 'utf-8', { fatal: true });
  try {
    return decoder.decode(content);
  } catch {
    throw new Failure(submissionMessages.notUtf8({ name }), { mistake: fileMistakes['file-encoding'] });
  }
}

/** Creates the layout of `tree`. A directory named like evidence is searched only if it contains `labFiles`. */
export async function openLayout(
  tree: FileTree,
  labFiles: string[],
  onUnreadableArchive: (failure: Failure) => void,
): Promise<Layout> {
  const matchLabFile = createLabFileMatcher(labFiles);
  // The first pass searches every directory, because one named "HDFS" or "done" may contain the lab files.
  const unfilteredLayout = createLayout(tree, { containsLabFiles: () => true, ignoreUploadOrder: true });
  const labFileEntries = await unfilteredLayout.findNearest(
    ({ kind, name }) => kind === 'file' && matchLabFile(name) !== undefined,
  );
  return createLayout(tree, {
    containsLabFiles: (directory) => labFileEntries.some(({ path }) => path.startsWith(`${directory.path}/`)),
    onUnreadableArchive,
  });
}

/** Opens a submission's evidence. Calls `getLayout` only if it needs the submitted files. */
export type EvidenceSource = (getLayout: () => Promise<Layout>) => Promise<Evidence>;

/**
 * Creates a submission that reads `source` lazily and closes it on `close`. If `source` is a function, such as `()
 * => openZip(path)`, an error from opening it fails each check instead of the caller.
 */
export function createSubmission(
  lab: Lab,
  source: FileTree | (() => Promise<FileTree>),
  label: string,
  evidenceSource: EvidenceSource = async (getLayout) =>
    (await openSavedEvidence(lab, await getLayout())) ?? throwMissingEvidence(await getLayout()),
): Submission {
  const labFiles = listSubmittedFiles(lab);
  const opened = new Set<FileTree>(typeof source === 'function' ? [] : [source]);

  const unreadableUploads = new Set<string>();
  const recordUnreadable = ({ message }: Failure): void => void unreadableUploads.add(message);
  const recordAndThrow = (error: unknown): never => {
    if (isUnreadableArchiveFailure(error)) recordUnreadable(error);
    throw error;
  };

  const getLayout = memoizeOnce(async () => {
    const tree =
      typeof source === 'function' ? await Promise.resolve().then(source).catch(recordAndThrow) : source;
    opened.add(tree);
    const read: FileTree['read'] = (file) => tree.read(file).catch(recordAndThrow);
    return openLayout({ list: tree.list, read }, labFiles, recordUnreadable);
  });
  const getReader = memoizeOnce(async () => createLabFileReader(await getLayout(), labFiles));
  const readBytes = async (name: string): Promise<Buffer> => (await (await getReader())(name)).content;

  return {
    label,
    bytes: readBytes,
    text: async (name) => decodeText(name, await readBytes(name)),
    getPath: async (name) => (await (await getReader())(name)).path,
    listUnreadableUploads: () => [...unreadableUploads].sort(),
    // The checks that need the submitted files report why they are unreadable.
    readMetadataFile: (name) =>
      getLayout()
        .then((layout) => readMetadataFile(layout, name))
        .catch(() => undefined),
    scripts: memoizeOnce(async () =>
      collectScriptFiles((await getLayout()).tree, Object.values(lab.config.files), await getReader()),
    ),
    readProgramFiles: async (paths) =>
      (await import('./program-files.ts')).readProgramFiles(await getLayout(), paths),
    evidence: memoizeOnce(async () => {
      const evidence = await evidenceSource(getLayout);
      opened.add(evidence.hdfs);
      return evidence;
    }),
    close: () => {
      for (const tree of opened) tree.close?.();
      return Promise.resolve();
    },
  };
}

/** Searches no deeper than the evidence, so that it opens no archive that grading does not need. */
async function readMetadataFile({ tree, findNearest }: Layout, name: string): Promise<Buffer | undefined> {
  const matches = await findNearest((entry) => entry.name === name || isNamedLikeEvidence(entry));
  const match = matches.find(({ entry }) => entry.name === name);
  return match && applyReadQuota(tree, READ_QUOTAS.labFiles).read(match.path);
}

function throwMissingEvidence(layout: Layout): never {
  throw (
    layout.reportSkippedArchives() ??
    new Failure(submissionMessages.missingEvidence(), {
      mistake: fileMistakes['evidence-missing'],
    })
  );
}
