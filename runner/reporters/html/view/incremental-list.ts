import { createButton } from './dom.ts';
import { addPrintListener } from './printing.ts';

export interface IncrementalList<Item> {
  /** Belongs directly after the container. */
  showMoreButton: HTMLElement;
  /** Replaces the items. `keepLength` renders as many rows as before, which preserves the scroll position. */
  setItems: (items: readonly Item[], options?: { keepLength?: boolean }) => void;
}

/** Renders rows into `container`, `batchSize` at a time as the reader scrolls, and all of them for printing. */
export function createIncrementalList<Item>(
  container: HTMLElement,
  batchSize: number,
  renderRow: (item: Item) => HTMLElement,
): IncrementalList<Item> {
  let items: readonly Item[] = [];
  let screenRowCount: number | undefined;

  function setRowCount(rowCount: number): void {
    while (container.childElementCount > rowCount) container.lastElementChild?.remove();
    container.append(...items.slice(container.childElementCount, rowCount).map(renderRow));
    showMoreButton.hidden = rowCount >= items.length;
  }

  const appendBatch = (): void => setRowCount(container.childElementCount + batchSize);
  const showMoreButton = createButton(
    'Show more',
    () => {
      const firstIndex = container.childElementCount;
      appendBatch();
      container.children[firstIndex]?.querySelector('a')?.focus();
    },
    { className: 'button show-more' },
  );
  new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && appendBatch()).observe(
    showMoreButton,
  );
  addPrintListener((isPrinting) => {
    if (isPrinting) screenRowCount = container.childElementCount;
    // With a student open, only that student is printed.
    if (isPrinting && !document.querySelector('dialog[open]')) setRowCount(Infinity);
    else if (screenRowCount !== undefined) setRowCount(screenRowCount);
  });

  return {
    showMoreButton,
    setItems(newItems, { keepLength = false } = {}) {
      const rowCount = Math.max(batchSize, keepLength ? container.childElementCount : 0);
      items = newItems;
      container.replaceChildren();
      setRowCount(rowCount);
    },
  };
}
