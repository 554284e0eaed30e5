import { posix } from 'node:path';

const WINDOW_LINE_COUNT = 4;
const MIN_WINDOW_LENGTH = 80;

/** Removes whitespace, its escape sequences and quotes, so that a program also matches inside a string literal. */
const normalizeText = (text) => text.replace(/\\[nt]|[\s\\'"`]/g, '');

/** Returns the paths of the `programs` of which the kit's `files` contain all the text, or four consecutive lines. */
export function findLeakedPrograms(files, programs) {
  const kitText = [...files]
    .filter(([path]) => !/\.(bytecode|tgz)$/.test(path))
    .map(([, content]) => normalizeText(content.toString()))
    .join('\n');
  const listWindows = (source) => {
    const lines = source.split('\n').map(normalizeText).filter(Boolean);
    return lines
      .map((_, index) => lines.slice(index, index + WINDOW_LINE_COUNT).join(''))
      .filter(({ length }) => length >= MIN_WINDOW_LENGTH)
      .concat(lines.join('') || []);
  };
  return [...programs]
    .filter(([, content]) => listWindows(content.toString()).some((window) => kitText.includes(window)))
    .map(([path]) => path);
}

/** Returns each relative link in the kit's Markdown whose file or heading does not exist. */
export function findBrokenLinks(files) {
  const listAnchors = (content) =>
    [...content.toString().matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, '')
        .replaceAll(' ', '-'),
    );
  return [...files]
    .filter(([path]) => path.endsWith('.md'))
    .flatMap(([path, content]) =>
      [...content.toString().matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]*))?\)/g)]
        .filter(([, name, anchor]) => {
          const target = name
            ? files.get(posix.join(posix.dirname(path), decodeURIComponent(name)))
            : content;
          return !target || (anchor && !listAnchors(target).includes(anchor));
        })
        .map(([link]) => `${path}: ${link}`),
    );
}
