import { quoteWord } from '../../runner/utils/text/shell.ts';
import type { Lines } from '../oracle/oracle.ts';

/** A longer printf command is replaced by a Python expression, if that is under half its length. */
const MAX_PRINTF_LENGTH = 200;
const MAX_LINE_RUN_COUNT = 200;

/** Returns a one-line shell command that prints exactly `lines`. */
export function formatInputCommand(lines: Lines): string {
  const escaped = lines
    .map((line) => `${line.replace(/[\\%]/g, '$&$&').replaceAll('\t', '\\t')}\\n`)
    .join('');
  const printfCommand = `printf ${escaped.startsWith('-') ? '-- ' : ''}${quoteWord(escaped)}`;
  if (printfCommand.length <= MAX_PRINTF_LENGTH) return printfCommand;
  // An irregular input has no short form, and searching it for repetitions is slow.
  const lineRuns = findLineRuns(lines);
  if (lineRuns.length > MAX_LINE_RUN_COUNT) return printfCommand;
  const pythonCommand = `python3 -c ${quoteWord(`print(${lineRuns.map(toPythonArgument).join(', ')}, sep="\\n")`)}`;
  return pythonCommand.length < printfCommand.length / 2 ? pythonCommand : printfCommand;
}

/** A `block` of lines that occurs `count` times in a row. If `isSequence`, its serial number increases by 1 each time. */
interface LineRun {
  block: Lines;
  count: number;
  isSequence: boolean;
}

const SERIAL_NUMBER = /0\d{5}/;
const MAX_BLOCK_LINES = 8;

/** Splits `lines` into runs, taking the longest at each index. Two blocks are no run, because they can straddle a longer one. */
function findLineRuns(lines: Lines): LineRun[] {
  const lineRuns: LineRun[] = [];
  for (let start = 0; start < lines.length;) {
    let longest: LineRun = { block: lines.slice(start, start + 1), count: 1, isSequence: false };
    for (let blockLength = 1; blockLength <= MAX_BLOCK_LINES; blockLength++) {
      const lineRun = measureRun(lines, start, blockLength);
      if (lineRun.count > 2 && countLines(lineRun) > countLines(longest)) longest = lineRun;
    }
    lineRuns.push(longest);
    start += countLines(longest);
  }
  return lineRuns;
}

const countLines = ({ block, count }: LineRun): number => block.length * count;
const getSerialNumber = (line = ''): number => Number(SERIAL_NUMBER.exec(line)?.[0]);

function measureRun(lines: Lines, start: number, blockLength: number): LineRun {
  const block = lines.slice(start, start + blockLength);
  const isSequence = lines[start + blockLength] !== lines[start];
  const serial = isSequence ? getSerialNumber(block[0]) : 0;
  if (isSequence && !block.every((line) => getSerialNumber(line) === serial))
    return { block, count: 1, isSequence };
  const hasBlock = (repetition: number): boolean =>
    block.every(
      (line, index) =>
        lines[start + repetition * blockLength + index] ===
        (isSequence ? line.replace(SERIAL_NUMBER, String(serial + repetition).padStart(6, '0')) : line),
    );
  let count = 1;
  while (hasBlock(count)) count++;
  return { block, count, isSequence };
}

function toPythonArgument({ block, count, isSequence }: LineRun): string {
  const formatList = (lines: Lines): string => lines.map(toPythonString).join(', ');
  if (count === 1) return formatList(block);
  if (!isSequence) return `*[${formatList(block)}]*${count}`;
  const start = getSerialNumber(block[0]);
  const templates = formatList(
    block.map((line) => line.replaceAll('%', '%%').replace(SERIAL_NUMBER, '%06d')),
  );
  return `*[t%n for n in range(${start},${start + count}) for t in [${templates}]]`;
}

/** Returns `text` as a Python expression, in which 40 or more repetitions of a short string become a multiplication. */
function toPythonString(text: string): string {
  const terms: string[] = [];
  let end = 0;
  for (const { 0: repetition, 1: unit = '', index } of text.matchAll(/(.{1,8}?)\1{39,}/gu)) {
    terms.push(
      JSON.stringify(text.slice(end, index)),
      `${JSON.stringify(unit)}*${repetition.length / unit.length}`,
    );
    end = index + repetition.length;
  }
  return [...terms, JSON.stringify(text.slice(end))].filter((term) => term !== '""').join('+') || '""';
}
