import { ARCHIVE_EXTENSION } from '../../files/archives.ts';
import { CANVAS_SUFFIX } from '../../submission/file-names.ts';
import { normalizeName } from '../../submission/layout.ts';
import { groupPairs } from '../../utils/collections.ts';
import type { DownloadItem } from '../downloads/download-item.ts';
import { canBeSubmission, type Upload } from '../downloads/upload.ts';
import type { LayoutContext, LayoutMatch, LmsAdapter } from './adapter.ts';
import { canvasFeedbackUpload } from './canvas-feedback.ts';
import { parseCanvasSheet } from './canvas-sheet.ts';

export const canvasAdapter: LmsAdapter = {
  id: 'canvas',
  downloadLabel: 'Canvas download',
  matchLayout: matchCanvasLayout,
  parseSheet: parseCanvasSheet,
  feedbackUpload: canvasFeedbackUpload,
};

/** One parse of the file name `<name>[_LATE]_<user id>_<attachment id>_<file name>`. */
interface Attachment {
  item: DownloadItem;
  name: string;
  userId: string;
  late: boolean;
  /** 0 for a text or link entry. */
  attachmentId: number;
  file: string;
}

const ANONYMOUS = /^(late_)?(anon_[a-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/is;
const IDS = /_(?<=^(\S*?)(_late)?_)(?=([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)/gisu;
/** Canvas inserts its suffix before a compound extension, and adds another for each upload of a renamed file. */
const REPEAT_SUFFIX = new RegExp(`(?<=.)${CANVAS_SUFFIX.source}(?=(?:\\.[a-z]\\w*)*(?:\\.\\w*)?$)`, 'i');
/** More archives than this per user id suggest that the id is a lab or section number. */
const MAX_ARCHIVES_PER_STUDENT = 4;

function matchCanvasLayout(items: readonly DownloadItem[], context: LayoutContext): LayoutMatch {
  const noMatch = { uploads: [], unmatchedItems: items };
  const candidates = items.map(parseAttachmentName);
  const unambiguousIds = candidates.flatMap(
    (parses) => (parses.length === 1 && parses[0]?.attachmentId) || [],
  );
  const medianId = unambiguousIds.sort((a, b) => a - b)[unambiguousIds.length >> 1];
  const attachments = candidates.flatMap((parses) => selectAttachment(parses, medianId) ?? []);
  const byStudent = groupPairs(
    attachments.map((attachment) => [`canvas ${attachment.userId} ${attachment.name}`, attachment] as const),
  );
  if (isFalseMatch(attachments, byStudent.size)) return noMatch;

  const uploads = [...byStudent].flatMap(([key, group]) => createUpload(key, group) ?? []);
  const unmatchedItems = items.filter((_, index) => candidates[index]?.length === 0);
  // Next to other submissions, a name such as grades_2026_1_final.csv is an unmatched file, not a Canvas upload.
  const isStudentItem = (item: DownloadItem): boolean =>
    context.isSubmissionContent(item) || canBeSubmission(item);
  const hasOtherSubmissions =
    context.hasOtherUploads || unmatchedItems.filter(isStudentItem).length >= uploads.length;
  if (hasOtherSubmissions && !uploads.some((upload) => upload.items.some(isStudentItem))) return noMatch;

  const restored = uploads.map((upload) => restoreFileNames(upload, context.labFileNames));
  return {
    uploads: restored.map(({ upload }) => upload),
    unmatchedItems,
    superseded: restored.flatMap(({ superseded }) => superseded),
  };
}

/** Returns every valid parse of the name of `item`. */
function parseAttachmentName(item: DownloadItem): Attachment[] {
  const toAttachment = (
    name: string,
    [late, userId = '', attachmentId, file, entry]: (string | undefined)[],
  ): Attachment => ({
    item,
    name,
    userId,
    late: late !== undefined,
    attachmentId: Number(attachmentId ?? 0),
    file: file ?? entry ?? '',
  });
  if (item.kind === 'directory') return [];
  const name = item.name.normalize();
  const anonymous = ANONYMOUS.exec(name);
  if (anonymous) return [toAttachment('', anonymous.slice(1))];
  return [...name.matchAll(IDS)].map((match) => toAttachment(match[1] ?? '', match.slice(2)));
}

/**
 * Selects among the `parses` of an ambiguous name, such as `team_2_4021_99317_a.py` or `kim_4021_99317_2_a.py`.
 * The attachment ids of one assignment are close to `medianId`. Without a median, a number of at most two digits
 * is taken as part of the student's name.
 */
function selectAttachment(parses: Attachment[], medianId?: number): Attachment | undefined {
  if (medianId === undefined) return parses.find(({ userId }) => userId.length > 2) ?? parses[0];
  const getDistance = ({ attachmentId }: Attachment): number =>
    Math.abs(Math.log((attachmentId || medianId) / medianId));
  // A student number at the start of the file name can be closer to `medianId` than the attachment id before it.
  const plausible = parses.find((parse) => parse.userId.length > 2 && getDistance(parse) < Math.LN2);
  return plausible ?? parses.toSorted((a, b) => getDistance(a) - getDistance(b))[0];
}

/** Detects archives that only resemble Canvas names: `lab_3_20260001_kim.zip` is not an upload of user 3. */
function isFalseMatch(attachments: readonly Attachment[], studentCount: number): boolean {
  if (attachments.some(({ file, late }) => late || !ARCHIVE_EXTENSION.test(file))) return false;
  const countDistinct = (field: 'userId' | 'file' | 'name'): number =>
    new Set(attachments.map((attachment) => attachment[field])).size;
  if (countDistinct('userId') === 1 && attachments.length > 2) return true;
  if (countDistinct('file') < 2 * studentCount) return false;
  const hasSharedPrefix =
    countDistinct('name') === 1 &&
    (studentCount > 1 || attachments.every(({ userId }) => userId.length <= 2));
  // A lab number or a year, followed by a student number.
  const hasStudentNumbers = attachments.every(
    ({ userId, attachmentId }) => userId.length <= 4 && attachmentId >= 1e6,
  );
  return hasSharedPrefix || hasStudentNumbers || attachments.length > MAX_ARCHIVES_PER_STUDENT * studentCount;
}

/** Combines one student's `attachments` in upload order. */
function createUpload(key: string, attachments: Attachment[]): Upload | undefined {
  const [first] = attachments;
  if (!first) return undefined;
  const late = attachments.some((attachment) => attachment.late);
  return {
    students: [{ key, name: first.name || first.userId, lms: 'canvas', id: first.userId, late }],
    items: attachments
      .toSorted((a, b) => a.attachmentId - b.attachmentId)
      .map(({ item, file }, uploadIndex) => ({ ...item, name: file, uploadIndex, downloadName: item.name })),
  };
}

/**
 * Removes Canvas's suffixes from the file names of `upload`, and keeps only the latest file of each name.
 * A name in `labFileNames`, such as step-1.py, keeps its suffix.
 */
function restoreFileNames(
  upload: Upload,
  labFileNames: ReadonlySet<string>,
): { upload: Upload; superseded: string[] } {
  const items = upload.items.map((item) => ({ ...item, name: removeSuffixes(item.name, labFileNames) }));
  const latestByName = new Map(items.map((item) => [item.name, item]));
  return {
    upload: { ...upload, items: [...latestByName.values()] },
    superseded: items
      .filter((item) => latestByName.get(item.name) !== item)
      .map((item) => item.downloadName ?? item.name),
  };
}

/** An archive keeps its name: lab-1.zip and lab-2.zip may contain different files, so both are searched. */
function removeSuffixes(name: string, labFileNames: ReadonlySet<string>): string {
  if (ARCHIVE_EXTENSION.test(name) || labFileNames.has(normalizeName(name)) || !REPEAT_SUFFIX.test(name))
    return name;
  return removeSuffixes(name.replace(REPEAT_SUFFIX, ''), labFileNames);
}
