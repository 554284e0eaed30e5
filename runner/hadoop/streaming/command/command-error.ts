import { formatText, type Text } from '../../../messages/message.ts';
import { UsageError } from '../../../utils/errors.ts';

/** A command that Hadoop rejects, or that the model cannot run. `text` is the message for a student. */
export class StreamingCommandError extends UsageError {
  constructor(readonly text: Text) {
    super(formatText(text));
  }
}
