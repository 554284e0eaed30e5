import type { PipelineStage } from '../config/pipeline-stages.ts';
import { KB } from '../files/limits.ts';
import { StreamingCommandError } from '../hadoop/streaming/command/command-error.ts';
import { parseStreamingCommand } from '../hadoop/streaming/command/parse-command.ts';
import { splitLines } from '../hadoop/streaming/records.ts';
import { Failure } from '../messages/failure.ts';
import type { Text } from '../messages/message.ts';
import { pipelineWorkMessages as messages, pipelineWorkMistakes } from '../messages/pipeline-work.ts';

/** docs/pipeline-labs.md states these limits. */
const LIMITS = { kilobytes: 32, stages: 30, reducers: 64 };

/** Parses `text`, a student's `file` with one command on each line. Throws a Failure if it is invalid. */
export function parsePipelineFile(file: string, text: string): PipelineStage[] {
  if (text.length > LIMITS.kilobytes * KB)
    throw createFailure(messages.tooLarge({ file, limit: LIMITS.kilobytes }));
  const commands = splitCommands(text);
  if (commands.length === 0) throw createFailure(messages.noCommand({ file }));
  if (commands.length > LIMITS.stages)
    throw createFailure(messages.tooManyStages({ file, count: commands.length, limit: LIMITS.stages }));
  return commands.map(({ command, line }) => {
    try {
      if (command.includes('\0')) throw new StreamingCommandError(messages.nulCharacter());
      const job = parseStreamingCommand(command);
      const count = job.reducerCount ?? 1;
      if (count > LIMITS.reducers)
        throw new StreamingCommandError(messages.tooManyReducers({ count, limit: LIMITS.reducers }));
      return { job, repeat: 1 };
    } catch (error) {
      if (!(error instanceof StreamingCommandError)) throw error;
      throw createFailure([messages.invalidCommand({ file, line }), error.text]);
    }
  });
}

/** Skips blank lines and comments, and joins a line that ends in a backslash with the next. */
function splitCommands(text: string): { command: string; line: number }[] {
  const commands: { command: string; line: number }[] = [];
  let continued: (typeof commands)[number] | undefined;
  for (const [index, line] of splitLines(text)
    .map((untrimmed) => untrimmed.trim())
    .entries()) {
    if (line === '') continued = undefined;
    if (line === '' || line.startsWith('#')) continue;
    const current = continued ?? { command: '', line: index + 1 };
    if (!continued) commands.push(current);
    current.command += `${line.replace(/\\$/, '')} `;
    continued = line.endsWith('\\') ? current : undefined;
  }
  return commands;
}

function createFailure(message: Text): Failure {
  return new Failure(message, { mistake: pipelineWorkMistakes['invalid-pipeline-file'] });
}
