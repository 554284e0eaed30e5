import { availableParallelism } from 'node:os';
import { assertClassLanguage, readClassLanguage } from '../../batch/class-language.ts';
import { formatClassSummary } from '../../batch/console-summary.ts';
import { gradeClass, type GradedClass } from '../../batch/grade-class.ts';
import type { CourseOptions } from '../../batch/prepare-course.ts';
import { readRoster } from '../../batch/roster.ts';
import { updateClass } from '../../batch/update-class.ts';
import { loadLab } from '../../config/load-lab.ts';
import { readDirectoryManifest } from '../../dataset/logs-manifest.ts';
import { EXIT_STATUS } from '../../engine/score.ts';
import { createGradingSession } from '../../engine/session.ts';
import { getLanguage, type Language, setLanguage } from '../../messages/language.ts';
import { UsageError } from '../../utils/errors.ts';
import { takeCourseKey } from '../course-seed.ts';
import type { GradingOptions } from '../options.ts';

type Options = GradingOptions &
  CourseOptions & { roster?: string; jobs?: number; prune?: boolean; lang?: Language };

/**
 * Runs `grade class` on the download at `path`, or on the saved results if there is none. Resolves to the highest
 * exit status of any student.
 */
export async function run(path: string | undefined, options: Options): Promise<number> {
  const { output, gradebook, assignment, overwriteGrades } = options;
  if (assignment !== undefined && gradebook === undefined) {
    throw new UsageError('--assignment requires --gradebook: it names a column of that file.');
  }
  if (overwriteGrades && gradebook === undefined) {
    throw new UsageError('--overwrite-grades requires --gradebook: it applies to that file.');
  }
  if (path === undefined) assertClassLanguage(output, options.lang);
  else setLanguage(options.lang ?? readClassLanguage(output) ?? getLanguage());
  const published = path === undefined ? await updateClass(options) : await gradeDownload(path, options);
  process.stdout.write(formatClassSummary(published, output));
  return published.view.summaries.reduce(
    (maxStatus, { status }) => Math.max(maxStatus, EXIT_STATUS[status]),
    0,
  );
}

async function gradeDownload(path: string, options: Options): Promise<GradedClass> {
  const { output, gradebook, jobs = availableParallelism() } = options;
  const courseKey = takeCourseKey(options);
  if (options.roster !== undefined && courseKey === undefined) {
    throw new UsageError('--roster requires --course-seed: it assigns the ids of per-student logs.');
  }
  const selection = { steps: options.step, codeOnly: options.codeOnly };
  const isolate = options.sandbox;
  const session = createGradingSession({
    lab: await loadLab(options.lab),
    trustLevel: 'class',
    selection,
    isolate,
    seed: options.seed,
    logs: options.logs,
    courseKey,
    hiddenPaths: [path, output, gradebook, options.roster],
  });
  if (session.lab.config.storedOutputs !== undefined)
    throw new UsageError(
      `${session.lab.path} is from a student kit, which has no hidden input. Pass your own lab with --lab.`,
    );
  const { origin } = session.getDataset();
  if (origin.source === 'folder' && !options.codeOnly && readDirectoryManifest(origin.path)) {
    throw new UsageError(
      `${origin.path} contains one student's logs. To grade a class, pass --course-seed N.`,
    );
  }
  const roster = options.roster === undefined ? undefined : await readRoster(options.roster);
  return gradeClass(session, { ...options, path, selection, isolate, jobs, roster });
}
