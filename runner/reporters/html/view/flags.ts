import type { Flag, PageData, PageStudent } from '../page-data.ts';
import { type Child, createCard, createDisclosure, createElement, createSpan } from './dom.ts';
import { listMembers, resolveFilter } from './filters.ts';
import { createRouteLink, createStudentChips, getFileRoute, getStudentRoute } from './links.ts';
import { formatCount, formatStudentCount } from './statistics.ts';

const MAX_NAMES_IN_TITLE = 2;

/** Renders the items that the instructor must review: errors, flags, duplicate names and notes. */
export function renderFlagsCard(data: PageData): HTMLElement {
  const createRow = (kind: string, title: Child[], count: number, content: () => Child[]): HTMLElement =>
    createDisclosure(
      [
        createSpan('label', createSpan(`dot ${kind}`), createSpan('', ...title)),
        createSpan('count', String(count)),
      ],
      content,
    );
  const createTitle = (title: string, nextStep: string): Child[] => [
    title,
    createSpan('next-step', nextStep),
  ];
  const createFilterRows = (kind: string, filter: string, title: Child[]): HTMLElement[] => {
    const students = data.students.filter(resolveFilter(data, filter).predicate);
    if (students.length === 0) return [];
    return [createRow(kind, title, students.length, () => [createStudentChips(students, filter)])];
  };

  const rows = [
    ...createFilterRows(
      'error',
      'error',
      createTitle(
        'The grader could not finish',
        'Fix the cause and run grade class again, or enter a total.',
      ),
    ),
    ...data.flags.map((flag) =>
      createRow(
        'flag',
        createTitle(formatFlagTitle(data, flag), getNextStep(flag)),
        flag.students.length,
        () => renderFlagDetails(data, flag),
      ),
    ),
    ...data.sharedCode.map(({ file, students }) =>
      createRow(
        'flag',
        createTitle(
          `${formatNames(data, students)} have the same ${file}`,
          'Compare the scripts, and ask who wrote them.',
        ),
        students.length,
        () => [renderComparisonLinks(listMembers(data, { students }), file)],
      ),
    ),
    ...createFilterRows(
      'note',
      'same-name',
      createTitle('Students who have the same name', 'Each has a separate row. Compare their ids.'),
    ),
    ...data.notes.map(({ title, items }) =>
      createRow('note', [title], items.length, () => [
        createElement('ul', {}, ...items.map((item) => createElement('li', {}, item))),
      ]),
    ),
  ];
  return createCard(
    'flags',
    'Flags',
    'What needs your attention. No flag changes a score.',
    createElement('div', { className: 'scroll' }, ...rows),
    rows.length === 0 && createElement('p', { className: 'empty' }, 'There are no flags.'),
  );
}

/** Renders the flags of `student`. They remain after the review has ended. */
export function renderStudentFlags(data: PageData, student: PageStudent): HTMLElement[] {
  const index = data.students.indexOf(student);
  return data.flags
    .filter(({ students }) => students.includes(index))
    .flatMap((flag) => [
      createElement('p', {}, `${formatFlagTitle(data, flag)}. ${getNextStep(flag)}`),
      createStudentChips(
        listMembers(data, flag).filter((member) => member !== student),
        getFilterKey(flag),
      ),
    ]);
}

function renderFlagDetails(data: PageData, flag: Flag): Child[] {
  return [
    createElement('p', {}, flag.jobIds.join(', ')),
    createStudentChips(listMembers(data, flag), getFilterKey(flag)),
  ];
}

/** Renders a link from each member to the side-by-side view of `file`. */
function renderComparisonLinks(members: readonly PageStudent[], file: string): HTMLElement {
  const links = members.map((student, index) =>
    createRouteLink(
      { ...getStudentRoute(student), ...getFileRoute(file, { compare: members[index === 0 ? 1 : 0]?.stem }) },
      'chip',
      createElement('bdi', {}, student.name),
    ),
  );
  return createElement('div', { className: 'chips' }, ...links);
}

function getFilterKey({ jobIds }: Flag): string {
  return `job:${jobIds[0]}`;
}

function getNextStep({ recorded }: Flag): string {
  return recorded ? 'Ask for a new run of the jobs.' : 'Ask which of them ran the jobs.';
}

function formatNames(data: PageData, indexes: readonly number[]): string {
  return indexes.length > MAX_NAMES_IN_TITLE
    ? formatStudentCount(indexes.length)
    : indexes.map((index) => data.students[index]?.name).join(' and ');
}

function formatFlagTitle(data: PageData, { students, jobIds, recorded }: Flag): string {
  const names = formatNames(data, students);
  const jobs = formatCount(jobIds.length, 'job id');
  return recorded ? `${names} submitted ${jobs} from the lab's own recordings` : `${names} share ${jobs}`;
}
