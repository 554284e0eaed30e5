// The wire format of assets/channel.py: a line with the size of each part, then the parts. The first part is a JSON header.
import type { Readable } from 'node:stream';

export interface Frame<Header> {
  header: Header;
  parts: Buffer[];
}

/** Returns the chunks of a frame. They are not concatenated, so that a large input is never copied. */
export function encodeFrame(header: object, parts: Buffer[] = []): Buffer[] {
  const allParts = [Buffer.from(JSON.stringify(header)), ...parts];
  return [Buffer.from(`${allParts.map((part) => part.length).join(' ')}\n`), ...allParts];
}

export function readFrames<Header>(stream: Readable, onFrame: (frame: Frame<Header>) => void): void {
  let chunks: Buffer[] = [];
  let missingBytes = 0;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    missingBytes -= chunk.length;
    // Chunks are concatenated only when a frame is complete, so that large output is copied once.
    if (missingBytes > 0) return;
    let data = Buffer.concat(chunks);
    for (let lineEnd = data.indexOf('\n'); lineEnd >= 0; lineEnd = data.indexOf('\n')) {
      const sizes = data.toString('latin1', 0, lineEnd).split(' ').map(Number);
      let offset = lineEnd + 1;
      const [header, ...parts] = sizes.map((size) => data.subarray(offset, (offset += size)));
      missingBytes = offset - data.length;
      if (missingBytes > 0) break;
      onFrame({ header: JSON.parse(String(header)) as Header, parts });
      data = data.subarray(offset);
    }
    chunks = [data];
  });
}
