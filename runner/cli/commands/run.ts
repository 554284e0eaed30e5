import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { StreamingCommandError } from '../../hadoop/streaming/command/command-error.ts';
import { parseStreamingArguments } from '../../hadoop/streaming/command/parse-command.ts';
import {
  createRunReport,
  formatRunReport,
  formatSection,
  type RunReport,
} from '../../local/format-result.ts';
import { listInputFiles, toLocalPath } from '../../local/input-files.ts';
import { JobFailure } from '../../local/job-failure.ts';
import { type RunContext, runLocalJob } from '../../local/run-job.ts';
import type { StepOptions } from '../../local/run-step.ts';
import { runMessages } from '../../messages/local-run.ts';
import { formatText } from '../../messages/message.ts';
import { commandMessages } from '../../messages/streaming-command.ts';
import { runInterruptibly } from '../../utils/async.ts';

type Options = Partial<StepOptions> & { format: 'text' | 'json' };

/** Runs the job that `args` or `options.step` describes, prints its counters, and returns the exit status. */
export function run(args: string[], options: Options): Promise<number> {
  const isJson = options.format === 'json';
  const writeJson = (value: object): boolean => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
  return runInterruptibly(async (signal) => {
    const temporaryDirectory = mkdtempSync(resolve(join(tmpdir(), 'grade-run-')));
    const onStderr: RunContext['onStderr'] = (heading, lines) =>
      process.stderr.write(formatSection(heading, lines));
    try {
      const reports = await runJobs(args, options, { temporaryDirectory, onStderr, signal });
      if (isJson) writeJson({ status: 'pass', ...reports[0], ...(reports.length > 1 && { runs: reports }) });
      else process.stdout.write(reports.map(formatRunReport).join('\n'));
      return 0;
    } catch (error) {
      if (signal.aborted) throw new Error(formatText(runMessages.interrupted()));
      if (!(error instanceof JobFailure)) throw error;
      const { message, stderrLines } = error;
      process.stderr.write(formatSection(message, stderrLines) + formatSection(runMessages.jobFailed()));
      if (isJson) writeJson({ status: 'fail', message, stderr: stderrLines.join('\n'), counters: {} });
      return 1;
    } finally {
      rmSync(temporaryDirectory, { recursive: true, force: true, maxRetries: 3 });
    }
  });
}

async function runJobs(args: string[], options: Options, context: RunContext): Promise<RunReport[]> {
  const { step, lab, logs } = options;
  if (step !== undefined)
    return (await import('../../local/run-step.ts')).runStep(args, { step, lab, logs }, context);
  if (lab ?? logs)
    throw new StreamingCommandError(runMessages.stepOnly({ option: lab ? '--lab' : '--logs' }));

  const job = parseStreamingArguments(args);
  if (job.inputs.length === 0 || job.output === undefined) {
    const option = job.inputs.length === 0 ? '-input' : '-output';
    throw new StreamingCommandError(commandMessages.missingOption({ option }));
  }
  const paths = { inputFiles: await listInputFiles(job), outputDirectory: toLocalPath(job.output) };
  return [createRunReport(await runLocalJob(job, paths, context))];
}
