export type Child = Node | string | false | undefined;

/** Creates an element. String `children` become text nodes, never markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...filterChildren(children));
  return element;
}

export function createSpan(className: string, ...children: Child[]): HTMLElement {
  return createElement('span', { className }, ...children);
}

export function createCard(
  id: string,
  title: string,
  description: string,
  ...children: Child[]
): HTMLElement {
  const header = createElement(
    'header',
    {},
    createElement('h2', {}, title),
    createElement('p', {}, description),
  );
  return createElement('section', { id, className: 'card', ariaLabel: title }, header, ...children);
}

export function createBar(fraction: number): HTMLElement {
  const element = createSpan('bar');
  element.style.setProperty('--fraction', `${fraction * 100}%`);
  return element;
}

/** Creates a `<details>` element. Calls `content` on the first toggle, because it may list thousands of students. */
export function createDisclosure(summary: Child[], content: () => Child[]): HTMLDetailsElement {
  const details = createElement('details', {}, createElement('summary', {}, ...summary));
  details.addEventListener('toggle', () => details.append(...filterChildren(content())), { once: true });
  return details;
}

export function createButton(
  label: string,
  onclick: () => unknown,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return createElement('button', { type: 'button', className: 'button', onclick, ...properties }, label);
}

export function filterChildren(children: readonly Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** Returns the key of `event`, or '' if it is typed into a field or has a modifier. A letter is uppercase only with Shift. */
export function getShortcutKey({
  target,
  key,
  code,
  altKey,
  ctrlKey,
  metaKey,
  shiftKey,
}: KeyboardEvent): string {
  const isInField = target instanceof Element && target.matches('input, textarea, select');
  if (isInField || altKey || ctrlKey || metaKey) return '';
  if (!/^\p{L}$/u.test(key)) return key;
  // A Korean layout reports a Hangul letter, so the physical key decides.
  const letter = /[a-z]/i.test(key) ? key : code.replace('Key', '');
  return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
}
