import { defineMessages } from './message.ts';

/** Why an archive or a job history cannot be read. Each is the {reason} of another message. */
export const damageMessages = defineMessages('damage', {
  emptyTar: 'Expected a tar header, got 0 bytes',
  encryptedEntry: 'Encrypted zip entry: password protection is not supported',
  unsupportedCompression:
    'Unsupported compression method {method}: expected {stored} (stored) or {deflated} (Deflate)',
  checksumMismatch:
    'Size or checksum mismatch: expected {expectedSize} bytes with CRC-32 {expectedCrc}, got {actualSize} bytes with CRC-32 {actualCrc}',
  truncatedZip: 'Truncated zip: cannot read {length} bytes at offset {offset}; the file size is {size} bytes',
  invalidHistoryHeader:
    'Invalid job history header: expected a line "Avro-Binary" or "Avro-Json", then a schema line',
  truncatedEvent: 'Avro event at body offset {offset} is truncated or exceeds the limit of {limit} bytes',
  tooManyEvents: 'Job history exceeds the limit of {limit} events',
  noSubmittedEvent: 'Job history has no JOB_SUBMITTED event with a job id',
  incompleteHistory: 'Incomplete job history: no JOB_FINISHED, JOB_FAILED, JOB_KILLED or JOB_ERROR event',
  xmlEntity: 'XML entities are not allowed',
  notConfiguration: 'not a Hadoop configuration: expected the root element <configuration>, got <{name}>',
  nestedTooDeep: 'elements are nested more than {limit} deep',
  missingZipIndex: 'It has no end of central directory record, so it is truncated or of another type',
});
