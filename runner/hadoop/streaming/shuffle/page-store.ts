import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Latin1 text in memory, or its location in the spill file. */
export type Page = Buffer | { position: number; length: number };

/** Stores pages in memory up to `memoryBytes`, and the rest in one file in `directory`. */
export class PageStore {
  #freeBytes: number;
  readonly #directory: string;
  #descriptor: number | undefined;
  #fileSize = 0;

  constructor(memoryBytes: number, directory: string) {
    this.#freeBytes = memoryBytes;
    this.#directory = directory;
  }

  write(text: string): Page {
    const { length } = text;
    if (length <= this.#freeBytes) {
      this.#freeBytes -= length;
      return Buffer.from(text, 'latin1');
    }
    writeFileSync(this.#openFile(), text, 'latin1');
    this.#fileSize += length;
    return { position: this.#fileSize - length, length };
  }

  read(page: Page): string {
    if (Buffer.isBuffer(page)) return page.toString('latin1');
    const bytes = Buffer.allocUnsafe(page.length);
    const length = readSync(this.#openFile(), bytes, page);
    if (length < page.length) throw new Error(`Truncated spill file: read ${length} of ${page.length} bytes`);
    return bytes.toString('latin1');
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
  }

  /** The file is unlinked at once, so it cannot outlive the process. */
  #openFile(): number {
    if (this.#descriptor === undefined) {
      const directory = mkdtempSync(join(this.#directory, 'spill-'));
      this.#descriptor = openSync(join(directory, 'pages'), 'wx+');
      rmSync(directory, { recursive: true });
    }
    return this.#descriptor;
  }
}
