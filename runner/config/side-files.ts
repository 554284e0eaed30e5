import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { removeBomAndCr } from '../utils/text/windows-text.ts';

/** Reads the side files at `paths`, by name. Text is normalized, so that no verdict depends on the instructor's editor. */
export function readSideFiles(paths: ReadonlyMap<string, string>): Map<string, Buffer> {
  return new Map([...paths].map(([name, path]) => [name, normalizeText(readFileSync(path))]));
}

function normalizeText(content: Buffer): Buffer {
  if (content.includes(0) || !isUtf8(content)) return content;
  const text = removeBomAndCr(content);
  // A file of one unterminated line may be read as a single value.
  return text.includes(0x0a) && text.at(-1) !== 0x0a ? Buffer.concat([text, Buffer.of(0x0a)]) : text;
}
