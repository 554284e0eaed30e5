import type { PageStudent } from '../page-data.ts';
import { type Child, createElement, createSpan } from './dom.ts';
import { formatRoute, getRoute, updateRoute, type Route } from './route.ts';

/** Creates a link that merges `changes` into the route. It can also be copied, or opened in a new tab. */
export function createRouteLink(changes: Route, className: string, ...children: Child[]): HTMLAnchorElement {
  const student = 'file' in changes ? getRoute().student : undefined;
  const href = formatRoute({ student, ...changes });
  const onclick = (event: MouseEvent): void => {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    updateRoute(changes);
  };
  return createElement('a', { className, href, onclick }, ...children);
}

/** Returns the route changes that open `student`, or close the dialog. Without `list`, Next follows the table. */
export function getStudentRoute(student?: PageStudent, list?: string): Route {
  return { student: student?.stem, list, file: undefined, line: undefined, compare: undefined };
}

/** Returns the route changes that show `file` of the open student. */
export function getFileRoute(file: string, { line, compare }: Route = {}): Route {
  return { file, line, compare };
}

export function createStudentChip(student: PageStudent, list?: string): HTMLElement {
  return createRouteLink(
    getStudentRoute(student, list),
    'chip',
    createElement('bdi', {}, student.name),
    student.id && createSpan('muted', ` ${student.id}`),
  );
}

export function createStudentChips(students: readonly PageStudent[], list: string): HTMLElement {
  const chips = students.map((student) => createStudentChip(student, list));
  return createElement('div', { className: 'chips' }, ...chips);
}
