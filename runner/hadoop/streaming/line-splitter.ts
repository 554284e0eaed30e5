import { MB } from '../../files/limits.ts';
import { jobLimitMessages } from '../../messages/job-limits.ts';
import { formatText } from '../../messages/message.ts';
import { JobLimitError } from './stages.ts';

const MAX_LINE_MB = 64;
const [LF, CR] = [0x0a, 0x0d];

export interface LineSplitter {
  write: (chunk: Buffer) => void;
  end: () => void;
}

/** Returns a function that converts CRLF and a lone CR to LF in the consecutive chunks of one stream. */
export function createLineEndingNormalizer(): (chunk: Buffer) => Buffer {
  let endsWithCr = false;
  return (chunk) => {
    if (chunk.length === 0) return chunk;
    const bytes = endsWithCr && chunk[0] === LF ? chunk.subarray(1) : chunk;
    endsWithCr = bytes.at(-1) === CR;
    return bytes.includes(CR)
      ? Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1')
      : bytes;
  };
}

/** The streaming form of `splitLines`. Calls `onLine` with each line as latin1. */
export function createLineSplitter(onLine: (line: string) => void): LineSplitter {
  let partialLine = '';
  const normalizeLineEndings = createLineEndingNormalizer();
  return {
    write: (chunk) => {
      const text = normalizeLineEndings(chunk).toString('latin1');
      let start = 0;
      for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
        onLine(start === 0 ? partialLine + text.slice(0, end) : text.slice(start, end));
        start = end + 1;
      }
      partialLine = start === 0 ? partialLine + text : text.slice(start);
      if (partialLine.length > MAX_LINE_MB * MB)
        throw new JobLimitError(formatText(jobLimitMessages.lineLimit({ limit: MAX_LINE_MB })));
    },
    end: () => {
      if (partialLine !== '') onLine(partialLine);
    },
  };
}
