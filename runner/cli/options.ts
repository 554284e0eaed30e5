import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SEED } from '../engine/check.ts';
import { detectLanguage, type Language, LANGUAGES, setLanguage } from '../messages/language.ts';

/** The options that `grade` and `grade class` share. */
export interface GradingOptions {
  step?: number[];
  logs?: string;
  seed: number;
  courseSeed?: string;
  codeOnly?: boolean;
  lab?: string;
  sandbox: boolean;
  webhdfs?: string;
}

export const MAX_SEED = 2 ** 32 - 1;

/** Keeps a random seed short enough to type. */
const MAX_RANDOM_SEED = 1_000_000;

export const createLabOption = (): Option =>
  new Option('--lab <path>', 'another lab: its directory, or its lab.yaml');

export const createSeedOption = (): Option =>
  new Option('--seed <n>', 'the seed of the generated input, or "random" for new input').argParser(parseSeed);

/** Has no parser, because Commander prints a value that its parser rejects. */
export const createCourseSeedOption = (): Option =>
  new Option('--course-seed <n>', 'the secret seed of the per-student logs (default: $GRADE_COURSE_SEED)');

export const createSandboxOption = (): Option =>
  new Option('--no-sandbox', 'run programs without isolation (only for code you trust)');

export const createToleranceOption = (): Option =>
  new Option(
    '--tolerance <x>',
    'numbers in the output may differ by this much, absolute or relative',
  ).argParser(parseTolerance);

export const createWebhdfsOption = (): Option =>
  new Option('--webhdfs <url>', "the NameNode's web address (default: from HADOOP_CONF_DIR or HADOOP_HOME)");

/** Adds `--lang` to `grade` and to each of its subcommands, and selects the language before any action. */
export function addLanguageOption(grade: Command): void {
  for (const command of [grade, ...grade.commands])
    command.addOption(
      new Option(
        '--lang <language>',
        "the language of students' messages (default: from the locale)",
      ).choices(LANGUAGES),
    );
  grade.hook('preAction', (_, command) =>
    setLanguage(command.opts<{ lang?: Language }>().lang ?? detectLanguage()),
  );
}

/** Makes each command print the seed that `--seed random` chose. Call it after `addLanguageOption`. */
export function addRandomSeedNotice(grade: Command): void {
  let isRandom = false;
  for (const command of [grade, ...grade.commands])
    command.on('option:seed', (text: string) => (isRandom = text === 'random'));
  grade.hook('preAction', async (_, command) => {
    const { seed } = command.opts<{ seed?: unknown }>();
    if (!isRandom || typeof seed !== 'number') return;
    const { seedMessages } = await import('../messages/watch.ts');
    process.stderr.write(`${seedMessages.replay({ seed }).toString()}\n`);
  });
}

export function addGradingOptions(command: Command): Command {
  return command
    .option('--step <steps>', 'only these steps: 4, or 3,4, or 1-4 (repeatable)', parseSteps)
    .option('--code-only', 'only the checks that need no cluster')
    .option(
      '--logs <dir>',
      "the instructor's raw logs (default: the lab's log directory, else its built-in dataset)",
    )
    .addOption(createSeedOption().default(DEFAULT_SEED))
    .addOption(createCourseSeedOption())
    .addOption(createLabOption())
    .addOption(createSandboxOption());
}

/** Rejects `grade --logs DIR class …`: the option would apply to `grade`, and the subcommand would silently ignore it. */
export function rejectOptionsBeforeSubcommand(grade: Command, subcommand: Command): void {
  const misplacedOption = grade.options.find(
    (option) => grade.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (misplacedOption) grade.error(`error: put ${misplacedOption.long} after "${subcommand.name()}"`);
}

/** Removes from Commander's error `message` a value that may be the course seed, given with the wrong option. */
export function redactSeed(message: string): string {
  return message.replace(/(?<=unknown option '[^=']*)=.*(?=')|(?<='--seed <n>' argument) '\d+'/, '');
}

export function createIntegerParser(min: number, max: number, alternatives = ''): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected an integer from ${min} to ${max}${alternatives}.`);
  };
}

function parseTolerance(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Expected a number between 0 and 1, such as 1e-6.');
}

function parseSeed(text: string): number {
  if (text === 'random') return Math.floor(Math.random() * MAX_RANDOM_SEED);
  return createIntegerParser(0, MAX_SEED, ', or "random"')(text);
}

function parseSteps(text: string, previousSteps: number[] = []): number[] {
  const steps = text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{1,3})\s*(?:-\s*(\d{1,3})\s*)?$/.exec(part) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0)) throw new InvalidArgumentError('Expected steps such as 4, or 3,4, or 1-4.');
    return Array.from({ length }, (_, offset) => Number(first) + offset);
  });
  return [...new Set([...previousSteps, ...steps])].sort((a, b) => a - b);
}
