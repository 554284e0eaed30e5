import { posix } from 'node:path';
import { createTaskEnvironment } from '../../../runner/engine/task-environment.ts';
import type { JobConf } from '../../../runner/hadoop/evidence.ts';
import { splitCommand } from '../../../runner/hadoop/streaming/split-command.ts';
import { parseShebang } from '../../../runner/sandbox/runtimes/command.ts';
import type { ProgramFiles } from '../../../runner/sandbox/sandbox.ts';
import { TIMEOUT_FRACTION } from '../binding/sample-runs.ts';
import {
  getStageCommand,
  getStageScripts,
  isSameFileName,
  listShippedFiles,
  ROLES,
  type Stage,
} from '../conf/scripts.ts';
import type { Job, JobContext } from '../job.ts';
import { type FailedRun, getRecordFormat, runOnDataset, type TaskRunners } from '../replay.ts';

/**
 * The installed programs that a local run may start. The sandbox exposes a program's installation, so a job's
 * configuration must not be able to name any file of this machine.
 */
const ALLOWED_PROGRAM = /^(?:\/(?:usr\/)?bin\/)?(?:python3?|sh|bash|env|cat|awk)$/;

/**
 * Runs the commands of `job` up to `lastStage` in the sandbox, on the dataset, with the submitted versions of the
 * files that it shipped. Returns the first run that fails, 'passed', or undefined if the job cannot run here.
 */
export async function runJobLocally(
  job: Job,
  lastStage: Stage,
  context: JobContext,
): Promise<FailedRun | 'passed' | undefined> {
  const { conf, history } = job;
  const submittedFiles = await context.submission.scripts();
  const files = selectShippedFiles(conf, submittedFiles);
  const commands = new Map<Stage, string[]>();
  for (const stage of lastStage === 'map' ? (['map'] as const) : (['map', 'combine', 'reduce'] as const)) {
    if (getStageCommand(conf, stage) === undefined) continue;
    const argv = prepareCommand(conf, stage, submittedFiles, files);
    if (!argv) return undefined;
    commands.set(stage, argv);
  }
  if (!commands.has(lastStage)) return undefined;

  const session = await context.openSandboxSession(files);
  const runners: TaskRunners = {};
  for (const [stage, argv] of commands) {
    runners[ROLES[stage]] = (input, fileName) => {
      const environment = {
        ...createTaskEnvironment(context.lab, ROLES[stage], fileName),
        ...parseCommandEnvironment(conf),
      };
      const { run, limits } = session.createProgram(argv, { environment });
      return run(input, {
        cpuSeconds: limits.cpuSeconds * TIMEOUT_FRACTION,
        wallSeconds: limits.wallSeconds * TIMEOUT_FRACTION,
      });
    };
  }
  const reducerCount = lastStage === 'map' ? 0 : history.totalReduces;
  const result = await runOnDataset(runners, { reducerCount, format: getRecordFormat(conf) }, context);
  return result && ('partitions' in result ? 'passed' : result);
}

/** Returns the `submittedFiles` that the job shipped, by their paths in a task's working directory. */
function selectShippedFiles(conf: JobConf, submittedFiles: ProgramFiles): Map<string, Buffer> {
  const linksByName = new Map(listShippedFiles(conf).map(({ name, link }) => [name.toLowerCase(), link]));
  return new Map(
    [...submittedFiles].flatMap(([path, content]) => {
      const [name = '', ...subpath] = path.split('/');
      const link = linksByName.get(name.toLowerCase());
      return link ? [[posix.join(link, ...subpath), content] as const] : [];
    }),
  );
}

/**
 * Returns the arguments of the command of `stage`, and adds to `files` each script that it names by an absolute
 * path. Returns undefined if it needs a script that is not submitted, or a program that is not allowed.
 */
function prepareCommand(
  conf: JobConf,
  stage: Stage,
  submittedFiles: ProgramFiles,
  files: Map<string, Buffer>,
): string[] | undefined {
  let argv = splitCommand(getStageCommand(conf, stage) ?? '');
  for (const { name, path, reachable } of getStageScripts(conf, stage)) {
    if (!reachable) continue;
    const [, content] =
      [...submittedFiles].find(([file]) => isSameFileName(posix.basename(file), name)) ?? [];
    if (!content) return undefined;
    if (!path.startsWith('/')) continue;
    files.set(name, content);
    argv = argv.map((word) => word.replaceAll(path, () => `./${name}`));
  }
  const [program = '', ...args] = argv;
  const script = files.get(posix.normalize(program));
  if (!script) return ALLOWED_PROGRAM.test(program) ? argv : undefined;
  // Hadoop looks for a program in the working directory first.
  const interpreter = parseShebang(script) ?? '';
  return ALLOWED_PROGRAM.test(interpreter) ? [`./${posix.normalize(program)}`, ...args] : undefined;
}

/** Returns the variables of `-cmdenv`, which Streaming joins with spaces. */
function parseCommandEnvironment(conf: JobConf): Record<string, string> {
  const assignments = (conf.get('stream.addenvironment') ?? '').matchAll(/(?<!\S)(\w+)=(\S*)/g);
  return Object.fromEntries([...assignments].map(([, name = '', value = '']) => [name, value]));
}
