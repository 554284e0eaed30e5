import { KB } from '../../files/limits.ts';
import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';
import type { JobHistory } from '../evidence.ts';
import { decodeBinaryEvents, MAX_EVENT_BYTES } from './binary-events.ts';
import { summarizeEvents } from './summarize-events.ts';

/** Hadoop's schema is 8 KB. */
const MAX_HEADER_BYTES = 64 * KB;

/** Parses a .jhist file: a line with the encoding, a line with the Avro schema, then the concatenated events. */
export function parseHistory(file: Buffer): JobHistory {
  const header = /^(?:\xEF\xBB\xBF)?Avro-(Binary|Json)\r?\n(.*)\r?\n/.exec(
    file.toString('latin1', 0, MAX_HEADER_BYTES),
  );
  if (!header) throw new Error(formatText(damageMessages.invalidHistoryHeader()));
  const [{ length }, encoding, schemaText = ''] = header;
  const body = file.subarray(length);
  return summarizeEvents(
    encoding === 'Binary' ? decodeBinaryEvents(schemaText, body) : decodeJsonEvents(body),
  );
}

function* decodeJsonEvents(body: Buffer): Generator {
  for (const [line] of body.toString().matchAll(/\S[^\n]*/g)) {
    if (line.length > MAX_EVENT_BYTES)
      throw new Error(`JSON event exceeds the limit of ${MAX_EVENT_BYTES} characters (got ${line.length})`);
    yield JSON.parse(line);
  }
}
