import { posix } from 'node:path';
import { unescape } from 'node:querystring';

// A job's id is job_<the ResourceManager's start time>_<a serial number>.

/** Returns the job id at the start of `fileName`, if any. */
export function parseJobId(fileName: string): string | undefined {
  return /^job_\d+_\d+/.exec(fileName)?.[0];
}

export function toApplicationId(jobId: string): string {
  return jobId.replace('job', 'application');
}

export function compareNewestFirst(left: string, right: string): number {
  const [, leftStart, leftSerial] = left.split('_');
  const [, rightStart, rightSerial] = right.split('_');
  return Number(rightStart) - Number(leftStart) || Number(rightSerial) - Number(leftSerial);
}

export function isLaterJob(id: string, otherId: string): boolean {
  return compareNewestFirst(id, otherId) < 0;
}

/** id-submitTime-user-name-finishTime-maps-reduces-STATE-…, in which a "-" of the name is "%2D". */
const LONG_NAME = /^job_\d+_\d+-\d+-[^-]*-([^-]*)-\d+-\d+-\d+-[A-Z]+-/;
/** Hadoop truncates the encoded name to 50 characters at a character boundary. One character encodes to at most 12. */
const MIN_TRUNCATED_NAME_LENGTH = 39;

export function isHistoryFile(fileName: string): boolean {
  return /\.jhist$/i.test(fileName);
}

export function isConfFile(fileName: string): boolean {
  return /_conf\.xml$/i.test(fileName);
}

/** Returns false only if the names of all of the job's .jhist files contradict `jobName`. */
export function canHaveJobName(job: { history: string[] }, jobName: string): boolean {
  return job.history.some((path) => matchesJobName(posix.basename(path), jobName));
}

/** Like `canHaveJobName`, but only a file name with a job name that cannot be truncated counts. */
export function hasJobName(job: { history: string[] }, jobName: string): boolean {
  const history = job.history.filter(
    (path) => (LONG_NAME.exec(posix.basename(path))?.[1]?.length ?? Infinity) < MIN_TRUNCATED_NAME_LENGTH,
  );
  return canHaveJobName({ history }, jobName);
}

function matchesJobName(fileName: string, jobName: string): boolean {
  const encoded = LONG_NAME.exec(fileName)?.[1];
  if (encoded === undefined) return true;
  const decoded = unescape(encoded.replaceAll('+', ' '));
  // Copying through a URL encodes the name a second time.
  return [decoded, unescape(decoded)].some((name) =>
    encoded.length >= MIN_TRUNCATED_NAME_LENGTH ? jobName.startsWith(name) : jobName === name,
  );
}

/** The paths of all copies of a job's .jhist and _conf.xml files. */
export interface JobFiles {
  id: string;
  history: string[];
  conf: string[];
}

/** Groups `paths` by job, newest first. `renamedFileIds` maps each renamed .jhist file to its job id. */
export function indexJobs(
  paths: string[],
  renamedFileIds?: ReadonlyMap<string, string | undefined>,
): JobFiles[] {
  const jobs = new Map<string, JobFiles>();
  const jobByStem = new Map<string, JobFiles>();
  for (const path of paths.filter(isHistoryFile)) {
    const id = parseJobId(posix.basename(path)) ?? renamedFileIds?.get(path);
    if (id === undefined) continue;
    const job = jobs.get(id) ?? { id, history: [], conf: [] };
    job.history.push(path);
    jobs.set(id, job);
    jobByStem.set(path.slice(0, -'.jhist'.length), job);
  }
  for (const path of paths.filter(isConfFile)) {
    const job =
      jobs.get(parseJobId(posix.basename(path)) ?? '') ?? jobByStem.get(path.slice(0, -'_conf.xml'.length));
    job?.conf.push(path);
  }
  return [...jobs.values()].sort((left, right) => compareNewestFirst(left.id, right.id));
}
