import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadLab } from '../../config/load-lab.ts';
import { createGradingSession } from '../../engine/session.ts';
import { openSubmission } from '../../submission/open-submission.ts';
import { getErrorMessage, UsageError } from '../../utils/errors.ts';
import { resolvePackagePath } from '../../utils/package-paths.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { quoteCommand } from '../../utils/text/shell.ts';
import { writeLabFiles } from '../init/lab-files.ts';
import { type PipelineLabOptions, planPipelineLab } from '../init/pipeline-lab.ts';

const TEMPLATE_DIRECTORY = resolvePackagePath('runner/cli/init/assets');

export async function run(
  directory: string,
  { sandbox, ...options }: Partial<PipelineLabOptions> & { sandbox: boolean },
): Promise<number> {
  const { solution, input } = options;
  if (solution !== undefined && input !== undefined)
    await writePipelineLab(directory, { ...options, solution, input }, sandbox);
  else if (Object.keys(options).every((name) => name === 'lang')) writeStarterLab(directory);
  else throw new UsageError('A pipeline lab needs both --solution DIR and --input FILE.');
  return 0;
}

function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(escapeControlCharacters).join('\n')}\n`);
}

function writeStarterLab(directory: string): void {
  const names = readdirSync(TEMPLATE_DIRECTORY);
  writeLabFiles(directory, new Map(names.map((name) => [name, join(TEMPLATE_DIRECTORY, name)])));
  printLines([
    `Wrote a small lab to ${directory}. Start with its lab.yaml, and test it there with:`,
    '  grade selftest --lab .',
  ]);
}

async function writePipelineLab(
  directory: string,
  options: PipelineLabOptions,
  isolate: boolean,
): Promise<void> {
  const { files, solution, commands, sideFileNames } = await planPipelineLab(directory, options);
  writeLabFiles(directory, files);
  const [labPath, solutionPath] = [join(directory, 'lab.yaml'), join(directory, solution)];
  printLines([
    `Wrote ${labPath}.`,
    ...commands.map((command, index) => `  Stage ${index + 1}: ${command}`),
    ...(sideFileNames.length > 0
      ? [`  Side files, which every submission gets: ${sideFileNames.join(', ')}`]
      : []),
    `  The order of the output lines is ${options.order === 'exact' ? 'graded' : 'not graded (compare.order)'}.`,
  ]);

  const formatCommand = (...args: string[]): string =>
    `  ${quoteCommand(['grade', ...args, '--lab', directory])}`;
  const problem = await findModelProblem(labPath, solutionPath, isolate).catch(getErrorMessage);
  if (problem !== undefined)
    throw new Error(
      `${problem}\nThe lab does not work yet. Correct ${labPath} or ${solutionPath}, then verify it with:\n${formatCommand(solutionPath)}`,
    );
  printLines([
    'The model solution passes under every schedule. Next:',
    `${formatCommand('selftest')}   # lists the defects that your inputs do not catch`,
    `${formatCommand('submission.zip')}   # grades one student`,
    `${formatCommand('class', 'download.zip', '-o', 'graded')}   # grades a class`,
  ]);
}

/** Grades the model solution, and returns the message of the first check that it does not pass. */
async function findModelProblem(
  labPath: string,
  path: string,
  isolate: boolean,
): Promise<string | undefined> {
  const lab = await loadLab(labPath);
  const submission = openSubmission(lab, { path });
  const session = createGradingSession({ lab, isolate, trustLevel: 'own' });
  const { error, steps } = await session.gradeSubmission(submission).finally(submission.close);
  return error ?? steps.flatMap(({ checks }) => checks).find(({ status }) => status !== 'pass')?.message;
}
