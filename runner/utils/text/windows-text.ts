/** Returns `content` without a UTF-8 BOM, and with LF in place of CRLF. */
export function removeBomAndCr(content: Buffer): Buffer {
  return Buffer.from(content.toString('latin1').replace(/^\xef\xbb\xbf|\r(?=\n)/g, ''), 'latin1');
}
