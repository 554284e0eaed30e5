import { damageMessages } from '../../messages/damage.ts';
import { archiveMessages } from '../../messages/files.ts';
import { type ArchiveTree, buildArchiveTree } from '../archive-tree.ts';
import { classifyArchiveError } from '../archives.ts';
import { TREE_LIMITS, type TreeLimits } from '../limits.ts';
import type { ZipEntry } from './zip-entry.ts';

/** The library's error for a truncated zip, or a file of another type. */
const MISSING_INDEX = /^End of central directory record signature not found/;

/**
 * Opens `zip`, a path or the content. Reads only the index, and never extracts to disk. Throws a Failure if the
 * zip is damaged or exceeds a limit. `label` names it in messages; the default is the submission itself.
 */
export async function openZip(
  zip: string | Buffer,
  limitOverrides: Partial<TreeLimits> = {},
  label?: string,
): Promise<ArchiveTree> {
  const limits = { ...TREE_LIMITS, ...limitOverrides };
  const reader = (await import('./zip-reader.ts')).createZipReader(zip);
  const readContent = (entry: ZipEntry): Promise<Buffer> =>
    reader.readEntry(entry).catch((error: unknown) => {
      throw classifyArchiveError(error, (reason) =>
        archiveMessages.unreadableEntry({ path: entry.path, reason }),
      );
    });
  try {
    return {
      ...buildArchiveTree(await reader.readIndex(limits.entries), readContent, limits),
      close: reader.close,
    };
  } catch (error) {
    reader.close();
    throw classifyArchiveError(error, (decoderReason) => {
      const reason = MISSING_INDEX.test(decoderReason) ? damageMessages.missingZipIndex() : decoderReason;
      return label === undefined
        ? archiveMessages.damagedSubmission({ reason })
        : archiveMessages.damagedZip({ path: label, reason });
    });
  }
}
