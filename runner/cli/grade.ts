// Declares the commands. Each is loaded only when it runs, so that --help is instant.
import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { DEFAULT_MUTANT_COUNT, DEFAULT_RUNS, DEFAULT_SEED } from '../engine/check.ts';
import { FORMATS } from '../reporters/render.ts';
import { isStudentKit } from '../utils/package-paths.ts';
import { appendValue, rejectGradingOptionsWithoutDownload } from './class-options.ts';
import { EXAMPLES } from './examples.ts';
import {
  addGradingOptions,
  addLanguageOption,
  addRandomSeedNotice,
  createCourseSeedOption,
  createIntegerParser,
  createLabOption,
  createSandboxOption,
  createSeedOption,
  createToleranceOption,
  createWebhdfsOption,
  redactSeed,
  rejectOptionsBeforeSubcommand,
} from './options.ts';
import { createLazyAction, runCommandLine } from './run-command-line.ts';

const INSTRUCTOR_COMMANDS = ['class', 'review', 'kit', 'selftest', 'init'];
const isUnavailable = (name: string): boolean => INSTRUCTOR_COMMANDS.includes(name) && isStudentKit();

const grade = new Command('grade')
  .description('Grade a Hadoop Streaming lab: the programs, the jobs and the report.')
  .version(manifest.version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({ outputError: (message, write) => write(redactSeed(message)) })
  .hook('preSubcommand', rejectOptionsBeforeSubcommand)
  .hook('preSubcommand', (command, subcommand) => {
    if (isUnavailable(subcommand.name()))
      command.error(
        `error: "${subcommand.name()}" needs the instructor's package, and this is a student kit`,
      );
  })
  .showHelpAfterError('(add --help for examples)');

const addSubcommand = (name: keyof typeof EXAMPLES, description: string): Command =>
  grade
    .command(name, { hidden: isUnavailable(name) })
    .description(description)
    .addHelpText('after', EXAMPLES[name]);

addGradingOptions(grade)
  .argument('[submission]', "a directory or a zip (default: the lab's workspace, against the live cluster)")
  .option(
    '--student <id>',
    "expect this student's own logs (repeatable, for a group)",
    (id, ids: string[] = []) => [...ids, id],
  )
  .addOption(createWebhdfsOption())
  .option('--watch', 'grade again after each save and each finished job, until Ctrl-C')
  .addOption(
    new Option('--format <format>', 'the format of the result (default: text; with --watch, short)').choices(
      FORMATS,
    ),
  )
  .option('--output <file>', 'write the result to a file')
  .addHelpText('after', EXAMPLES.grade)
  .action(createLazyAction(() => import('./commands/grade.ts')));

addSubcommand('collect', 'Pack your scripts, their output and their job history into a zip for submission.')
  .argument('[workspace]', "the directory of your scripts (default: the lab's workspace)")
  .requiredOption('-o, --output <file>', 'the zip to write')
  .option('--logs <dir>', "the directory of your logs and their manifest (default: the lab's log directory)")
  .addOption(createWebhdfsOption())
  .addOption(createLabOption())
  .action(createLazyAction(() => import('./commands/collect.ts')));

addSubcommand('fuzz', 'Property-test one program, with no cluster and no submission.')
  .argument('<contract>', 'mapper, reducer, combiner, or another contract of the lab')
  .argument('<program...>', 'a Python file, or -- and any command')
  .option(
    '--reference <file>',
    'compare a mapper or a reducer with this model program, in place of a contract',
  )
  .option(
    '--input <file>',
    "sample input: a mapper's lines, or a reducer's or combiner's records in any order",
  )
  .addOption(createToleranceOption())
  .option('--runs <n>', 'the number of random cases', createIntegerParser(1, 1_000_000), DEFAULT_RUNS)
  .addOption(createSeedOption().default(DEFAULT_SEED))
  .addOption(createLabOption())
  .addOption(createSandboxOption())
  .action(createLazyAction(() => import('./commands/fuzz.ts')));

addGradingOptions(
  addSubcommand('class', 'Grade a directory of submissions, or a Canvas, Moodle or Gradescope download.'),
)
  .argument('[path]', 'the directory or the zip; without it, update the output directory and grade nothing')
  .requiredOption('-o, --output <dir>', 'the output directory for the page, the gradebook and the results')
  .option(
    '--gradebook <csv>',
    'your Canvas gradebook export or Moodle grading worksheet, to fill in a copy of',
  )
  .option('--assignment <name>', "the assignment's column in a Canvas export")
  .option('--overwrite-grades', 'in that copy, also replace grades that this output directory did not write')
  .option(
    '--roster <csv>',
    'with --course-seed, the ids of students and groups (columns: student or group, id)',
  )
  .option(
    '--late-penalty <percent>',
    'the share of the maximum to subtract for each started day; 0 removes it',
  )
  .option('--due <time>', 'the due time, such as "2027-03-01 23:59 Asia/Seoul"; "none" removes it')
  .option(
    '--points <check=points>',
    'change the points of a check: 1.large-input=3 (repeatable)',
    appendValue,
  )
  .option('--drop-check <check>', 'do not count a check: 1.large-input (repeatable)', appendValue)
  .option('--restore-check <check>', 'undo --points or --drop-check (repeatable)', appendValue)
  .option('--starter <dir>', 'the starter code, which is never listed as shared code')
  .option('--prune', 'remove the students of earlier runs who are not in this download')
  .option(
    '--jobs <n>',
    'the number of submissions to grade concurrently (default: the number of CPU cores)',
    createIntegerParser(1, 1024),
  )
  .hook('preAction', rejectGradingOptionsWithoutDownload)
  .action(createLazyAction(() => import('./commands/class.ts')));

addSubcommand('run', 'Run a streaming job on this machine, with no Hadoop, and print its counters.')
  .argument('[arguments...]', 'the arguments of mapred streaming, with local paths')
  .allowUnknownOption()
  .option('--step <n>', "run this step's job with your scripts", createIntegerParser(1, 999))
  .option(
    '--logs <dir>',
    "with --step, the logs (default: the lab's log directory, else its built-in dataset)",
  )
  .addOption(createLabOption())
  .addOption(
    new Option('--format <format>', 'the format of the result').choices(['text', 'json']).default('text'),
  )
  .action(createLazyAction(() => import('./commands/run.ts')));

addSubcommand('review', "Serve a graded class's page on this machine, to read the work and enter scores.")
  .argument('<dir>', 'the output directory of grade class')
  .option('--port <n>', 'the port on 127.0.0.1 (default: any free port)', createIntegerParser(0, 65_535))
  .action(createLazyAction(() => import('./commands/review.ts')));

addSubcommand('logs', "Write the lab's input logs.")
  .requiredOption('-o, --output <dir>', 'the output directory')
  .option('--seed <n>', 'the seed (default: that of the built-in dataset); with --student, the course seed')
  .option('--student <id>', "write this student's own logs, and a manifest")
  .addOption(createCourseSeedOption().conflicts('seed'))
  .option(
    '--lines <n>',
    'lines per day (default: about as many as in the built-in dataset)',
    createIntegerParser(1, 1_000_000_000),
  )
  .addOption(createLabOption())
  .action(createLazyAction(() => import('./commands/logs.ts')));

addSubcommand(
  'kit',
  'Write a kit for students: the grader, the handout, a container and the lab, with no solution.',
)
  .requiredOption('-o, --output <dir>', 'a new or empty directory')
  .option(
    '--logs <dir>',
    "the class's shared logs (default: the lab's log directory, else its built-in dataset)",
  )
  .option('--no-logs', 'include no logs, because each student gets their own')
  .option('--handout <file>', 'your own handout (repeatable)', appendValue)
  .addOption(createLabOption())
  .addOption(createSandboxOption())
  .action(createLazyAction(() => import('./commands/kit.ts')));

addSubcommand(
  'selftest',
  "Print the grader's error rates on labelled cases, and the mutants that a pipeline lab does not catch.",
)
  .option(
    '--only <text>',
    'only the cases whose file or name contains this text; "cases" or "mutants" for all of those',
  )
  .option(
    '--mutants <n>',
    'the maximum number of mutants',
    createIntegerParser(1, 10_000),
    DEFAULT_MUTANT_COUNT,
  )
  .option('--verbose', 'show the result of every case')
  .addOption(createSeedOption().default(DEFAULT_SEED))
  .addOption(createLabOption())
  .addOption(createSandboxOption())
  .action(createLazyAction(() => import('./commands/selftest.ts')));

addSubcommand('init', 'Write a lab from your model solution and input, or with no option, a small template.')
  .argument('<dir>', 'the output directory; no existing file is overwritten')
  .option('--solution <dir>', 'the directory of the model solution')
  .option('--input <files...>', 'the input that students may see: files, directories or globs')
  .option(
    '--command <command>',
    "a stage's mapred streaming command (repeatable; default: from the solution's file names)",
    appendValue,
  )
  .option('--hidden <files...>', 'a second input, which no result shows')
  .option('--side-file <[name=]file>', "a file for each task's working directory (repeatable)", appendValue)
  .option(
    '--hidden-side-file <[name=]file>',
    'a side file of the hidden input only (repeatable)',
    appendValue,
  )
  .option(
    '--hidden-env <name=value>',
    'a variable of the hidden input, which overrides -cmdenv (repeatable)',
    appendValue,
  )
  .addOption(
    new Option('--order <order>', 'the order of the output lines (default: any)').choices(['any', 'exact']),
  )
  .addOption(createToleranceOption())
  .addOption(createSandboxOption())
  .action(createLazyAction(() => import('./commands/init.ts')));

addLanguageOption(grade);
addRandomSeedNotice(grade);
void runCommandLine(grade);
