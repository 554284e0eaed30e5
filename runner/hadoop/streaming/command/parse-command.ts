import { posix } from 'node:path';
import type { Text } from '../../../messages/message.ts';
import { commandMessages as messages } from '../../../messages/streaming-command.ts';
import type { StreamingJob } from '../job.ts';
import { DEPRECATED_NAMES, getIntegerSetting, PARTITIONER_CLASS, REDUCER_COUNT } from '../settings.ts';
import { splitCommand } from '../split-command.ts';
import { StreamingCommandError } from './command-error.ts';
import { splitShellWords } from './shell-words.ts';
import { assertSupported } from './validate-settings.ts';

interface OptionSpec {
  maxValues: number;
  isRepeatable?: boolean;
  /** Hadoop reads generic options only before all others. */
  isGeneric?: boolean;
}

const SINGLE_OPTIONS =
  'output mapper combiner reducer numReduceTasks partitioner inputformat outputformat io';
const OPTIONS = new Map<string, OptionSpec>([
  ...SINGLE_OPTIONS.split(' ').map((name): [string, OptionSpec] => [`-${name}`, { maxValues: 1 }]),
  ['-D', { maxValues: 1, isRepeatable: true, isGeneric: true }],
  ['-files', { maxValues: 1, isGeneric: true }],
  ['-input', { maxValues: Infinity, isRepeatable: true }],
  ['-file', { maxValues: Infinity, isRepeatable: true }],
  ['-cmdenv', { maxValues: 1, isRepeatable: true }],
  ['-jobconf', { maxValues: 1, isRepeatable: true }],
  ['-verbose', { maxValues: 0 }],
]);

const LAUNCHER = /^(?:\$\n)?(?:.*\/)?(?:mapred\nstreaming|(?:hadoop|yarn)\njar\n.*(?:stream|\$).*)$/i;
/** The values in which a shell variable is kept as written. */
const EXPANDABLE = /^-(?:input|output|files?) |^-D ?mapred(?:uce)?\.job\.name=/;
const JAVA_CLASS = /^(?:aggregate|org\.apache\.hadoop\.[\w.$]+)$/i;
const IDENTITY_REDUCER = 'org.apache.hadoop.mapred.lib.IdentityReducer';

function rejectCommand(text: Text): never {
  throw new StreamingCommandError(text);
}

/** Parses a shell command line that starts with `mapred streaming` or `hadoop jar`. Throws a StreamingCommandError. */
export function parseStreamingCommand(line: string): StreamingJob {
  const words = splitShellWords(line);
  const argv = words.map(({ text }) => text);
  const start = countLauncherWords(argv);
  if (start === 0) rejectCommand(messages.notStreaming());
  let option = '';
  for (const { text, hasExpansion } of words.slice(start)) {
    if (text.startsWith('-')) option = text;
    if (hasExpansion && !EXPANDABLE.test(`${option} ${text}`))
      rejectCommand(messages.shellExpansion({ word: text }));
  }
  return parseStreamingArguments(argv);
}

/** Parses the arguments of `mapred streaming`, with or without those two words. Throws a StreamingCommandError. */
export function parseStreamingArguments(argv: readonly string[]): StreamingJob {
  const options = readOptions(argv.slice(countLauncherWords(argv)));
  const getValues = (option: string): string[] => options.get(option) ?? [];
  const getValue = (option: string): string | undefined => getValues(option)[0];

  const settings = readSettings(options);
  const partitioner = getValue('-partitioner');
  if (partitioner !== undefined) settings.set(PARTITIONER_CLASS, partitioner);
  const reducer = getValue('-reducer');
  const reducerCount = reducer === 'NONE' ? '0' : getValue('-numReduceTasks');
  if (reducerCount !== undefined) settings.set(REDUCER_COUNT, reducerCount);

  const readProgram = (option: string): string[] | undefined => {
    const value = getValue(option);
    if (value === undefined) return undefined;
    if (JAVA_CLASS.test(value)) rejectCommand(messages.unsupportedValue({ name: option, value }));
    const [program = rejectCommand(messages.missingValue({ option })), ...args] = splitCommand(value);
    // Hadoop reduces the local path of a program to its name, if -file ships it.
    const isShipped = getValues('-file').some((path) => posix.normalize(path) === posix.normalize(program));
    return [isShipped ? posix.basename(program) : program, ...args];
  };
  return {
    // A comma inside braces is part of a glob.
    inputs: getValues('-input').flatMap((paths) => paths.match(/(?:\{[^}]*\}|[^,])+/g) ?? []),
    output: getValue('-output'),
    files: [...(getValue('-files')?.split(',') ?? []), ...getValues('-file')].filter(Boolean).map((uri) => {
      const [path = '', name = posix.basename(path)] = uri.split('#');
      return { path, name };
    }),
    mapper: readProgram('-mapper') ?? rejectCommand(messages.missingOption({ option: '-mapper' })),
    combiner: readProgram('-combiner'),
    reducer: reducer === 'NONE' || reducer === IDENTITY_REDUCER ? undefined : readProgram('-reducer'),
    reducerCount: getIntegerSetting(settings, REDUCER_COUNT),
    settings,
    environment: readEnvironment(getValues('-cmdenv')),
  };
}

function countLauncherWords(argv: readonly string[]): number {
  return [2, 3, 4].find((count) => LAUNCHER.test(argv.slice(0, count).join('\n'))) ?? 0;
}

/** Returns the values of each option in `argv`. */
function readOptions(argv: readonly string[]): Map<string, string[]> {
  const words = argv.flatMap((word) => (/^-D./s.test(word) ? ['-D', word.slice(2)] : [word]));
  const options = new Map<string, string[]>();
  let firstOption: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith('-')) rejectCommand(messages.unexpectedArgument({ argument: word }));
    const option = word.replace(/^--/, '-');
    const spec = OPTIONS.get(option) ?? rejectCommand(messages.unsupportedOption({ option: word }));
    if (options.has(option) && !spec.isRepeatable) rejectCommand(messages.repeatedOption({ option }));
    if (!spec.isGeneric) firstOption ??= option;
    else if (firstOption) rejectCommand(messages.lateGenericOption({ option, firstOption }));

    const values = options.get(option) ?? [];
    let count = 0;
    for (; count < spec.maxValues && /^[^-]/.test(words[0] ?? ''); count++) values.push(words.shift() ?? '');
    if (count === 0 && spec.maxValues > 0) rejectCommand(messages.missingValue({ option }));
    assertSupported(option, values[0] ?? '');
    options.set(option, values);
  }
  return options;
}

function readSettings(options: ReadonlyMap<string, string[]>): Map<string, string> {
  const settings = new Map<string, string>();
  for (const option of ['-D', '-jobconf']) {
    for (const assignment of options.get(option) ?? []) {
      const [name, value] = splitAssignment(option, assignment);
      const [key = name] = [...DEPRECATED_NAMES].find(([, deprecated]) => deprecated === name) ?? [];
      assertSupported(key, value, name);
      settings.set(key, value);
    }
  }
  return settings;
}

/** Hadoop splits each of `assignments` at spaces, and drops the parts without `=`. So a value ends at a space. */
function readEnvironment(assignments: readonly string[]): Record<string, string> {
  const parts = assignments.flatMap((text) =>
    text.split(' ').filter((part, index) => index === 0 || /.=/.test(part)),
  );
  return Object.fromEntries(parts.map((part) => splitAssignment('-cmdenv', part)));
}

function splitAssignment(option: string, text: string): [name: string, value: string] {
  const index = text.indexOf('=');
  if (index < 1) rejectCommand(messages.notAssignment({ option, value: text }));
  return [text.slice(0, index).trim(), text.slice(index + 1)];
}
