import markdownIt, { type Token } from 'markdown-it';
import { memoizeOnce } from '../../../../utils/memoize.ts';
import { type Child, createElement, createSpan, filterChildren } from '../dom.ts';

/** With `html: false`, the parser reports raw HTML as text. */
const getParser = memoizeOnce(() => markdownIt({ html: false }));

const EMBEDDED_IMAGE = /^data:image\/(?:gif|jpeg|png|webp);base64,./;

/** Builds elements from the parser's tokens, so no HTML is parsed. Links and external images become text. */
export function renderMarkdown(text: string): HTMLElement {
  return appendTokens(createElement('div', { className: 'markdown' }), getParser().parse(text, {}));
}

function appendTokens(root: HTMLElement, tokens: readonly Token[]): HTMLElement {
  const ancestors = [root];
  for (const token of tokens) {
    const parent = ancestors.at(-1) ?? root;
    if (token.hidden) continue;
    if (token.type === 'inline') appendTokens(parent, token.children ?? []);
    else if (token.nesting === 1) ancestors.push(parent.appendChild(createContainer(token)));
    else if (token.nesting === -1) ancestors.pop();
    else parent.append(...filterChildren([renderLeaf(token)]));
  }
  return root;
}

function createContainer(token: Token): HTMLElement {
  if (token.type === 'link_open') {
    const link = createSpan('link');
    if (token.markup !== 'autolink') link.dataset.url = String(token.attrGet('href'));
    return link;
  }
  if (token.type === 'ordered_list_open')
    return createElement('ol', { start: Number(token.attrGet('start') ?? 1) });
  // The page's own headings use the levels 1 to 3.
  const tag = token.tag.replace(/^h(\d)$/, (_, level) => `h${Math.min(6, Number(level) + 3)}`);
  return document.createElement(tag);
}

function renderLeaf(token: Token): Child {
  switch (token.type) {
    case 'code_inline':
      return createElement('code', {}, token.content);
    case 'code_block':
    case 'fence':
      return createElement('pre', {}, token.content);
    case 'softbreak':
      return '\n';
    case 'hardbreak':
      return createElement('br');
    case 'hr':
      return createElement('hr');
    case 'image': {
      const src = String(token.attrGet('src'));
      return EMBEDDED_IMAGE.test(src)
        ? createElement('img', { src, alt: token.content })
        : createSpan('muted', `[Image not loaded: ${[token.content, src].filter(Boolean).join(', ')}]`);
    }
    default:
      return token.content;
  }
}
