import { formatText, type Text } from '../messages/message.ts';

/** A task failed, as it would on Hadoop. */
export class JobFailure extends Error {
  override readonly name = 'JobFailure';

  /** `stderrLines` are the task's last lines. */
  constructor(
    text: Text,
    readonly stderrLines: readonly string[] = [],
  ) {
    super(formatText(text));
  }
}
