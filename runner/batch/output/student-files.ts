import { hasPipelineSteps, type Lab, listSubmittedFiles, SCRIPT_EXTENSION } from '../../config/lab.ts';
import { KB } from '../../files/limits.ts';
import { decodeText } from '../../submission/create-submission.ts';
import { readSubmissionFiles, type Submission } from '../../submission/submission.ts';

/** A script or document of a student, as staff read it. */
export interface StudentFile {
  name: string;
  text: string;
  isTruncated: boolean;
}

const MAX_FILE_LENGTH = 64 * KB;
const MAX_TOTAL_LENGTH = 256 * KB;
const EMBEDDED_IMAGE = /(data:image\/[\w+]{1,12};base64,)[A-Za-z0-9+/=]+/g;
const MAX_MODULE_COUNT = 10;
/** A module's name comes from the student, so it must be valid on every file system. */
const MODULE_NAME = /^\w[\w-]{0,59}\.\w+$/;

/** Returns the lab files of `submission`, then the modules beside them. Omits a file that is unreadable. */
export async function readStudentFiles(lab: Lab, submission: Submission): Promise<StudentFile[]> {
  const scripts = await readScripts(lab, submission).catch(() => new Map<string, Buffer>());
  const labFiles = listSubmittedFiles(lab);
  const modules = [...scripts.keys()].filter(
    (name) => MODULE_NAME.test(name) && SCRIPT_EXTENSION.test(name) && !labFiles.includes(name),
  );
  const files = new Map<string, StudentFile>();
  let remainingLength = MAX_TOTAL_LENGTH;
  for (const name of [...labFiles, ...modules.sort().slice(0, MAX_MODULE_COUNT)]) {
    const content = scripts.get(name);
    if (!content || files.has(name.toLowerCase())) continue;
    const fullText = await decodeText(name, content).catch(() => content.toString());
    const maxLength = Math.min(MAX_FILE_LENGTH, remainingLength);
    // One embedded screenshot would otherwise displace the rest of a report.
    const text = (fullText.length > maxLength ? fullText.replace(EMBEDDED_IMAGE, '$1') : fullText).slice(
      0,
      maxLength,
    );
    remainingLength -= text.length;
    files.set(name.toLowerCase(), { name, text, isTruncated: text.length < fullText.length });
  }
  return [...files.values()];
}

/** The scripts of a pipeline step may be in subdirectories, or be compiled. Returns the text files, with `-` for `/` in their paths. */
async function readScripts(lab: Lab, submission: Submission): Promise<ReadonlyMap<string, Buffer>> {
  if (!hasPipelineSteps(lab)) return submission.scripts();
  const textFiles = [...(await readSubmissionFiles(lab, submission)).files].filter(
    ([, content]) => !content.includes(0),
  );
  return new Map(textFiles.map(([path, content]) => [path.replaceAll('/', '-'), content]));
}
