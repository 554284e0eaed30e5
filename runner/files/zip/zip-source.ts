import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { fromRandomAccessReaderPromise, RandomAccessReader, type ZipFile } from 'yauzl';
import { damageMessages } from '../../messages/damage.ts';
import { formatText } from '../../messages/message.ts';

/** Random access to a zip. Reads synchronously, because the many small reads are slower on the thread pool. */
export class ZipSource extends RandomAccessReader {
  readonly size: number;
  /** A file descriptor, or the content. Undefined after `release`. */
  #zip: number | Buffer | undefined;

  constructor(zip: string | Buffer) {
    super();
    this.#zip = typeof zip === 'string' ? openSync(zip, 'r') : zip;
    this.size = typeof this.#zip === 'number' ? fstatSync(this.#zip).size : this.#zip.length;
  }

  /** Opens the zip without validating names or sizes: zip-entry.ts does that per entry. */
  open(): Promise<ZipFile> {
    const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
    return fromRandomAccessReaderPromise(this, this.size, options);
  }

  slice(position: number, length: number): Buffer {
    if (this.#zip === undefined)
      throw new Error(`Cannot read ${length} bytes at offset ${position}: the zip is closed`);
    if (position + length > this.size)
      throw new RangeError(
        formatText(damageMessages.truncatedZip({ length, offset: position, size: this.size })),
      );
    if (typeof this.#zip !== 'number') return this.#zip.subarray(position, position + length);
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#zip, bytes, 0, length, position));
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    callback: (error: Error | null, bytesRead?: number) => void,
  ): void {
    let bytesRead;
    try {
      bytesRead = this.slice(position, length).copy(target, offset);
    } catch (error) {
      return callback(error as Error);
    }
    callback(null, bytesRead);
  }

  release(): void {
    if (typeof this.#zip === 'number') closeSync(this.#zip);
    this.#zip = undefined;
  }
}
