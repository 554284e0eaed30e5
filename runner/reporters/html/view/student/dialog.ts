import type { PageData, PageStudent, StudentDetail } from '../../page-data.ts';
import { getPageData, loadStudentDetail } from '../data-source.ts';
import {
  type Child,
  createButton,
  createElement,
  createSpan,
  filterChildren,
  getShortcutKey,
} from '../dom.ts';
import { resolveFilter } from '../filters.ts';
import { getStudentRoute } from '../links.ts';
import { addPrintListener } from '../printing.ts';
import { getRoute, updateRoute } from '../route.ts';
import type { StudentTable } from '../student-table.ts';
import { renderChecksPane, renderHeading } from './checks-pane.ts';
import { createEntryForm } from './entry-form.ts';
import { renderAllFiles, renderFilesPane } from './files-pane.ts';

const MARKED_LINE_OFFSET_PX = 160;

function setChildren(parent: HTMLElement, children: Child[]): void {
  parent.replaceChildren(...filterChildren(children));
}

/** Creates the dialog of the student that the route names. `update` renders it for the current route and data. */
export function createStudentDialog(table: StudentTable): { element: HTMLDialogElement; update: () => void } {
  let displayed: { data: PageData; student: PageStudent; detail: StudentDetail } | undefined;
  /** The JSON of the inputs of each pane. An unchanged pane keeps its scroll position and text selection. */
  let paneKeys = { checks: '', files: '' };
  let rendering: Promise<void> = Promise.resolve();

  const title = createElement('div');
  const position = createSpan('muted');
  const checksPane = createElement('div', { className: 'content', tabIndex: -1 });
  const filesPane = createElement('div', { className: 'files' });
  const printedFiles = createElement('div', { className: 'printed-files' });
  const form = getPageData().isEditable
    ? createEntryForm({ waitForRender: () => rendering, openNextStudent: () => openAdjacentStudent(1) })
    : undefined;
  const createIconButton = (icon: string, label: string, onclick: () => void): HTMLElement =>
    createButton(icon, onclick, { ariaLabel: label, title: label });
  const closeDialog = (): void => updateRoute(getStudentRoute());
  const element = createElement(
    'dialog',
    {},
    createElement(
      'header',
      {},
      title,
      createElement(
        'nav',
        { ariaLabel: 'Students' },
        position,
        createIconButton('←', 'Previous student', () => openAdjacentStudent(-1)),
        createIconButton('→', 'Next student', () => openAdjacentStudent(1)),
        createIconButton('×', 'Close', closeDialog),
      ),
    ),
    checksPane,
    filesPane,
    form?.element,
    renderShortcutHelp(Boolean(form)),
    printedFiles,
  );

  const shortcuts: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => openAdjacentStudent(-1),
    ArrowRight: () => openAdjacentStudent(1),
    f: () => openAdjacentFile(1),
    F: () => openAdjacentFile(-1),
    s: () => form?.focus('score'),
    c: () => form?.focus('comment'),
  };
  // The listener is on the window, because the focus leaves the dialog when the focused element is replaced.
  addEventListener('keydown', (event) => {
    if (!element.open || event.isComposing) return;
    const isInForm = event.target instanceof Node && form?.element.contains(event.target);
    const escape = isInForm ? () => checksPane.focus({ preventScroll: true }) : closeDialog;
    const action = event.key === 'Escape' ? escape : shortcuts[getShortcutKey(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  // The children cover the dialog, so it is the event target only for a click on the backdrop.
  element.onmousedown = ({ target }) => target === element && closeDialog();
  // A phone's Back gesture closes a modal dialog directly.
  element.oncancel = closeDialog;
  addPrintListener((isPrinting) =>
    setChildren(printedFiles, isPrinting && displayed ? renderAllFiles(displayed.detail) : []),
  );

  /** Returns the students that Previous and Next visit, in the table's order. */
  function listStudents(): PageStudent[] {
    const { list } = getRoute();
    const { sorted, matches } = table.getRows();
    return list ? sorted.filter(resolveFilter(getPageData(), list).predicate) : matches;
  }

  /** The open student need not be in the list, because saving an entry may have ended the review. */
  function openAdjacentStudent(direction: 1 | -1): void {
    const { student: stem, list, file } = getRoute();
    const order = direction > 0 ? table.getRows().sorted : table.getRows().sorted.toReversed();
    const index = order.findIndex((student) => student.stem === stem);
    const members = new Set(listStudents());
    const next = [...order.slice(index + 1), ...order.slice(0, index + 1)].find((student) =>
      members.has(student),
    );
    // Keeps the file, so that staff can read one report after another.
    updateRoute(next ? { ...getStudentRoute(next, list), file } : getStudentRoute());
  }

  function openAdjacentFile(offset: number): void {
    const tabs = [...filesPane.querySelectorAll<HTMLElement>('.tabs a')];
    const tab = tabs.at((tabs.findIndex(({ ariaCurrent }) => ariaCurrent) + offset) % tabs.length);
    tab?.focus();
    tab?.click();
  }

  async function render(): Promise<void> {
    const data = getPageData();
    const { student: stem, list, file, line, compare } = getRoute();
    const student = data.students.find((candidate) => candidate.stem === stem);
    if (!student) return hide();
    const isSameStudent = displayed?.student.stem === stem;
    const detail =
      isSameStudent && displayed?.data === data ? displayed.detail : await loadStudentDetail(student);
    const keys = {
      checks: JSON.stringify([student, detail]),
      files: JSON.stringify([detail.uploadHash, file, line, compare]),
    };
    const files =
      (!isSameStudent || keys.files !== paneKeys.files) && (await renderFilesPane(data, student, detail));
    // A later call renders the new route.
    if (getRoute().student !== stem) return;

    displayed = { data, student, detail };
    position.textContent = describePosition(student, list);
    element.ariaLabel = student.name;
    element.classList.toggle('comparing', Boolean(compare));
    if (!isSameStudent || keys.checks !== paneKeys.checks) {
      const listSteps = (): HTMLDetailsElement[] => [...checksPane.querySelectorAll('details')];
      const wasExpanded = isSameStudent ? listSteps().map(({ open }) => open) : [];
      setChildren(title, renderHeading(data, student, detail));
      setChildren(checksPane, renderChecksPane(data, student, detail));
      for (const [index, step] of listSteps().entries()) step.open = wasExpanded[index] ?? step.open;
      form?.show(student, detail);
    }
    paneKeys = keys;
    if (!element.open) element.showModal();
    if (!isSameStudent) scrollToCheck(list);
    if (files) showFiles(files, isSameStudent || Boolean(compare));
  }

  function describePosition(student: PageStudent, list?: string): string {
    const members = listStudents();
    const index = members.indexOf(student);
    const listName = list ? `${resolveFilter(getPageData(), list).label}: ` : '';
    return listName + (index < 0 ? `${members.length} left` : `${index + 1} of ${members.length}`);
  }

  /** On a narrow screen the files follow the checks, and `scrollToPane` brings them into view. */
  function showFiles(children: Child[], scrollToPane: boolean): void {
    const hasFocus = filesPane.contains(document.activeElement);
    setChildren(filesPane, children);
    const { line } = getRoute();
    const markedLine = filesPane.querySelector<HTMLElement>(
      line ? `[data-line="${Number(line)}"]` : '.crashed',
    );
    filesPane.lastElementChild?.scrollTo({ top: (markedLine?.offsetTop ?? 0) - MARKED_LINE_OFFSET_PX });
    if (hasFocus) filesPane.querySelector<HTMLElement>('[aria-current]')?.focus();
    else if (scrollToPane) (markedLine ?? filesPane).scrollIntoView({ block: 'nearest' });
  }

  /** Scrolls to the check with the mistake that `list` names, or else to the top. */
  function scrollToCheck(list = ''): void {
    const check = [...checksPane.querySelectorAll<HTMLElement>('[data-mistake]')].find(
      ({ dataset }) => list === `mistake:${dataset.mistake}`,
    );
    element.scrollTop = checksPane.scrollTop = 0;
    check?.classList.add('selected');
    check?.scrollIntoView();
    (check ?? checksPane).focus({ preventScroll: true });
  }

  function hide(): void {
    const stem = displayed?.student.stem;
    displayed = undefined;
    if (!element.open) return;
    element.close();
    // New data has replaced the link that opened the dialog.
    if (document.activeElement !== document.body && !element.contains(document.activeElement)) return;
    const rows = [...table.element.querySelectorAll<HTMLElement>('tbody tr')];
    rows
      .find(({ dataset }) => dataset.student === stem)
      ?.querySelector('a')
      ?.focus({ preventScroll: true });
  }

  function showError(error: unknown): void {
    const isOpenStudent = displayed?.student.stem === getRoute().student;
    if (!isOpenStudent) {
      displayed = undefined;
      for (const pane of [title, position, checksPane, filesPane]) pane.replaceChildren();
      form?.hide();
    }
    checksPane.querySelector('[role=alert]')?.remove();
    paneKeys.checks = '';
    checksPane.prepend(
      createElement('p', { className: 'notice fail', role: 'alert' }, (error as Error).message),
    );
    if (!element.open) element.showModal();
  }

  return {
    element,
    update() {
      rendering = rendering.then(render).catch(showError);
    },
  };
}

function renderShortcutHelp(isEditable: boolean): HTMLElement {
  const shortcuts = {
    '← →': 'student',
    F: 'next file',
    ...(isEditable && { S: 'score', C: 'comment', 'Ctrl+Enter': 'save and next' }),
    Esc: 'close',
  };
  const items = Object.entries(shortcuts).map(([keys, action]) =>
    createSpan('', createElement('kbd', {}, keys), ` ${action}`),
  );
  return createElement('footer', { className: 'muted' }, ...items);
}
