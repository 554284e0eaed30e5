/** Calls `listener` synchronously before the page is laid out for printing, and again afterwards. */
export function addPrintListener(listener: (isPrinting: boolean) => void): void {
  addEventListener('beforeprint', () => listener(true));
  addEventListener('afterprint', () => listener(false));
}

/** Expands the collapsed sections while the page is printed, except each mistake's list of students. */
export function expandSectionsForPrinting(): void {
  let sections: HTMLDetailsElement[] = [];
  addPrintListener((isPrinting) => {
    if (isPrinting)
      sections = [...document.querySelectorAll<HTMLDetailsElement>('details:not([open], [data-mistake])')];
    for (const section of sections) {
      section.open = isPrinting;
      // The browser's own event, on which a disclosure renders its content, would arrive after the layout.
      section.dispatchEvent(new Event('toggle'));
    }
  });
}
