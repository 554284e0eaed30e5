import { createHash } from 'node:crypto';

/** Returns `lines` as HTML on one line. Moodle stores an imported comment as HTML. */
export function formatHtmlComment(lines: readonly string[]): string {
  const escaped = lines.join('\n').replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return escaped.replaceAll('\n', '<br>');
}

/** Hashes only the letters and digits of `comment`, because Moodle may export it with or without its markup. */
export function hashComment(comment: string): number {
  const text = comment.replace(/<\/?(?:br|p)\b[^<>]*>|&#?\w+;/g, '').replace(/[^\p{L}\p{N}\p{So}]/gu, '');
  return createHash('sha256').update(text).digest().readUIntBE(0, 6);
}
