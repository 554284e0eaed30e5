import { common, createLowlight } from 'lowlight';
import { memoizeOnce } from '../../../../utils/memoize.ts';
import { createElement, createSpan } from '../dom.ts';

/** Some grammars take quadratic time, so a longer file or line is shown without highlighting. */
const MAX_HIGHLIGHTED_LENGTH = 50_000;
const MAX_HIGHLIGHTED_LINE_LENGTH = 1000;

const MAX_HANGING_INDENT = 18;

const getHighlighter = memoizeOnce(() => createLowlight(common));

type SyntaxNode = ReturnType<ReturnType<typeof createLowlight>['highlight']>['children'][number];

/** Renders `text` with line numbers. `annotations` maps a line number to the error that marks that line. */
export function renderCode(
  fileName: string,
  text: string,
  annotations: ReadonlyMap<number, string> = new Map(),
): HTMLElement {
  const lines = [createSpan('text')];
  const appendNode = (node: SyntaxNode, className: string): void => {
    if (node.type === 'element') {
      for (const child of node.children) appendNode(child, [node.properties.className].flat().join(' '));
    } else if (node.type === 'text') {
      for (const [index, piece] of node.value.split('\n').entries()) {
        if (index > 0) lines.push(createSpan('text'));
        if (piece) lines.at(-1)?.append(className ? createSpan(className, piece) : piece);
      }
    }
  };
  for (const node of parseSyntax(fileName, text.replace(/\n$/, ''))) appendNode(node, '');

  const element = createElement('div', { className: 'code' });
  for (const [index, line] of lines.entries()) {
    const annotation = annotations.get(index + 1);
    const row = createElement('div', { className: annotation === undefined ? 'line' : 'line crashed' }, line);
    // A wrapped line continues to the right of its indentation, which in Python is syntax. That would shift tab stops.
    if (!line.textContent.includes('\t'))
      line.style.setProperty(
        '--indent',
        `${Math.min(MAX_HANGING_INDENT, line.textContent.search(/[^ ]|$/) + 2)}ch`,
      );
    row.dataset.line = String(index + 1);
    if (annotation !== undefined) row.append(createElement('mark', {}, annotation));
    element.append(row);
  }
  return element;
}

function parseSyntax(fileName: string, text: string): SyntaxNode[] {
  // Each grammar has its file extensions as aliases.
  const language = fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase();
  const canHighlight =
    text.length <= MAX_HIGHLIGHTED_LENGTH &&
    text.split('\n').every(({ length }) => length <= MAX_HIGHLIGHTED_LINE_LENGTH) &&
    getHighlighter().registered(language);
  return canHighlight ? getHighlighter().highlight(language, text).children : [{ type: 'text', value: text }];
}
