import type { PageData, PageStudent } from '../page-data.ts';
import { buildColumns, type Column } from './columns.ts';
import { createButton, createCard, createElement } from './dom.ts';
import { resolveFilter } from './filters.ts';
import { createIncrementalList } from './incremental-list.ts';
import { getRoute, updateRoute } from './route.ts';
import { createSearch } from './search.ts';
import { formatStudentCount } from './statistics.ts';

/** Search and sort cover all students, but rendering thousands of rows would delay typing. */
const BATCH_SIZE = 100;

const collator = new Intl.Collator('en', { numeric: true });

export interface StudentTable {
  element: HTMLElement;
  /** Renders the rows that the route selects, if `data` or the selection has changed. */
  update: (data: PageData) => void;
  /** Returns all students in the table's order, and those that match its filter and search. */
  getRows: () => { sorted: PageStudent[]; matches: PageStudent[] };
  focusSearch: () => void;
  /** Scrolls to the table, and focuses the button of its filter. */
  reveal: () => void;
}

export function createStudentTable(): StudentTable {
  let current: { data: PageData; search: ReturnType<typeof createSearch> } | undefined;
  let columns: Column[] = [];
  let rows = { sorted: [] as PageStudent[], matches: [] as PageStudent[] };
  let selectionKey = '';

  const searchInput = createElement('input', {
    type: 'search',
    ariaLabel: 'Search the students',
    placeholder: 'Name, id, mistake or review reason',
    oninput: () => updateRoute({ search: searchInput.value }, { replace: Boolean(getRoute().search) }),
    onkeydown(event) {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      body.querySelector('tr')?.click();
    },
  });
  const clearButton = createButton(
    '',
    () => {
      updateRoute({ filter: undefined });
      searchInput.focus();
    },
    { className: 'chip active' },
  );
  const count = createElement('output', { className: 'muted' });
  const headerRow = createElement('tr');
  const body = createElement('tbody');
  const list = createIncrementalList(body, BATCH_SIZE, (student: PageStudent) => renderRow(columns, student));
  const element = createCard(
    'students',
    'Students',
    'Open a student to see their checks, scripts and report.',
    createElement('div', { className: 'tools' }, searchInput, clearButton, count),
    createElement('table', {}, createElement('thead', {}, headerRow), body),
    list.showMoreButton,
  );

  function update(data: PageData): void {
    const { search = '', filter, sort = 'name' } = getRoute();
    const key = JSON.stringify([search, filter, sort]);
    if (current?.data === data && key === selectionKey) return;
    if (current?.data !== data) {
      current = { data, search: createSearch(data) };
      columns = buildColumns(data);
      headerRow.replaceChildren(...columns.map(renderHeaderCell));
    }
    const { label = '', predicate = () => true } = filter ? resolveFilter(data, filter) : {};
    const sorted = sortStudents(data.students, columns, sort);
    rows = { sorted, matches: current.search(sorted.filter(predicate), search) };
    list.setItems(rows.matches, { keepLength: key === selectionKey });
    selectionKey = key;

    if (searchInput.value !== search) searchInput.value = search;
    Object.assign(clearButton, {
      hidden: !filter,
      textContent: `${label} ×`,
      ariaLabel: `Remove the filter: ${label}`,
    });
    const matchCount = rows.matches.length;
    count.value = `${matchCount < sorted.length ? `${matchCount} of ` : ''}${formatStudentCount(sorted.length)}`;
    for (const [index, cell] of [...headerRow.cells].entries()) {
      const columnKey = columns[index]?.key;
      cell.ariaSort = sort === columnKey ? 'ascending' : sort === `-${columnKey}` ? 'descending' : null;
    }
  }

  return {
    element,
    update,
    getRows: () => rows,
    focusSearch: () => searchInput.focus(),
    reveal() {
      if (!clearButton.hidden) clearButton.focus({ preventScroll: true });
      element.scrollIntoView();
    },
  };
}

/** `sort` is a column's key, after a minus sign for descending order. */
function sortStudents(students: PageStudent[], columns: readonly Column[], sort: string): PageStudent[] {
  const sign = sort.startsWith('-') ? -1 : 1;
  const getSortValue = columns.find(({ key }) => key === sort.replace(/^-/, ''))?.getSortValue;
  if (!getSortValue) return sign > 0 ? students : students.toReversed();
  return students.toSorted((first, second) => {
    const [a, b] = [getSortValue(first), getSortValue(second)];
    return sign * (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b));
  });
}

function renderHeaderCell({ key, label, title = label, className }: Column): HTMLElement {
  const onclick = (): void =>
    updateRoute({ sort: (getRoute().sort ?? 'name') === key ? `-${key}` : key }, { replace: true });
  return createElement(
    'th',
    { scope: 'col', className, onclick },
    createElement('button', { title, ariaLabel: title }, label),
  );
}

function renderRow(columns: readonly Column[], student: PageStudent): HTMLElement {
  const cells = columns.map(({ className, label, renderCell }, index) => {
    if (index === 0) return createElement('th', { scope: 'row', className }, ...renderCell(student));
    const cell = createElement('td', { className }, ...renderCell(student));
    // A narrow screen has no column headers for the steps.
    cell.dataset.label = label;
    return cell;
  });
  const row = createElement('tr', {}, ...cells);
  row.dataset.student = student.stem;
  row.onclick = () => {
    const link = row.querySelector('a');
    link?.focus();
    link?.click();
  };
  return row;
}
