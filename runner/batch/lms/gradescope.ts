import { parse } from 'yaml';
import { getErrorMessage, UsageError } from '../../utils/errors.ts';
import { parseTimestamp } from '../course/due-time.ts';
import { type DownloadItem, readItem } from '../downloads/download-item.ts';
import type { Upload } from '../downloads/upload.ts';
import type { Student } from '../student.ts';
import type { LayoutMatch, LmsAdapter } from './adapter.ts';

export const gradescopeAdapter: LmsAdapter = {
  id: 'gradescope',
  downloadLabel: 'Gradescope export',
  matchLayout: matchGradescopeLayout,
  hasInstitutionIds: true,
};

const METADATA_FILE = 'submission_metadata.yml';
/** Matches the autograder output of every attempt, which is most of the file and too slow to parse. */
const AUTOGRADER_OUTPUT = /^ {2}:(?:results|history):[^]*?(?=^ {2}:\w+:|^submission_\d+:|(?![^]))/gm;

type Submitter = Partial<Record<':name' | ':sid' | ':email', string>>;
type Metadata = Record<string, { ':submitters'?: Submitter[]; ':created_at'?: unknown } | undefined>;

/** Directory names do not identify students, so this reads the submitters from the metadata file. */
async function matchGradescopeLayout(items: readonly DownloadItem[]): Promise<LayoutMatch> {
  const metadata = items.find((item) => item.name === METADATA_FILE);
  if (!metadata) return { uploads: [], unmatchedItems: [...items] };

  const unmatchedByName = new Map(items.filter((item) => item !== metadata).map((item) => [item.name, item]));
  const uploads = (await readSubmitters(metadata)).map(([directory, submission]): Upload => {
    const item = unmatchedByName.get(directory);
    unmatchedByName.delete(directory);
    if (item) return { ...submission, items: [item] };
    return {
      ...submission,
      items: [],
      missingReason: `${METADATA_FILE} lists ${directory}, but the download does not contain it.`,
    };
  });
  return { uploads, unmatchedItems: [...unmatchedByName.values()] };
}

/** Returns the directory name, the students and the time of each submission in the metadata file `item`. */
async function readSubmitters(item: DownloadItem): Promise<(readonly [string, Omit<Upload, 'items'>])[]> {
  try {
    const text = (await readItem(item)).toString().replace(AUTOGRADER_OUTPUT, '');
    // The failsafe schema reads every value as text, so the id 00123 keeps its zeros.
    const metadata = parse(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }) as Metadata;
    return Object.entries(metadata).flatMap(([directory, entry]) => {
      const students = (entry?.[':submitters'] || []).map((submitter, index) =>
        toStudent(submitter, directory, index),
      );
      const createdAt = entry?.[':created_at'];
      const submissionTime =
        typeof createdAt === 'string' ? { text: createdAt, time: parseTimestamp(createdAt) } : undefined;
      return students.length > 0 ? [[directory, { students, submissionTime }] as const] : [];
    });
  } catch (error) {
    throw new UsageError(
      `Cannot read ${METADATA_FILE}, which maps submissions to students: ${getErrorMessage(error)}`,
    );
  }
}

function toStudent(submitter: Submitter, directory: string, index: number): Student {
  const [name, id, email] = ([':name', ':sid', ':email'] as const).map(
    (field) => submitter[field]?.trim().normalize() || undefined,
  );
  return {
    key: `gradescope ${directory} ${index}`,
    name: name ?? email ?? directory,
    lms: 'gradescope',
    id,
    email,
    late: false,
  };
}
