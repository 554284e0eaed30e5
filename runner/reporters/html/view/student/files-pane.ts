import type { PageData, PageStudent, SourceFile, StudentDetail } from '../../page-data.ts';
import { loadStudentDetail } from '../data-source.ts';
import { type Child, createElement, createSpan } from '../dom.ts';
import { listMembers } from '../filters.ts';
import { createRouteLink, getFileRoute } from '../links.ts';
import { getRoute, updateRoute, type Route } from '../route.ts';
import { renderCode } from './code-view.ts';
import { renderMarkdown } from './markdown-view.ts';

const isMarkdown = ({ name }: SourceFile): boolean => /\.(?:md|markdown)$/i.test(name);

/** Renders the tabs of a student's files, and the file or the comparison that the route selects. */
export async function renderFilesPane(
  data: PageData,
  student: PageStudent,
  detail: StudentDetail,
): Promise<Child[]> {
  const { files } = detail;
  const route = getRoute();
  const hasCrash = (file: SourceFile): boolean => listCrashes(detail, file).size > 0;
  const file = files.find(({ name }) => name === route.file) ?? findFailedFile(data, detail) ?? files[0];
  if (!file)
    return [createElement('p', { className: 'empty' }, 'No script or report is stored for this student.')];

  const partners = listPartners(data, student, file);
  const partner = partners.find(({ stem }) => stem === route.compare);
  const tabs = files.flatMap((tabFile) => {
    const [firstPartner] = listPartners(data, student, tabFile);
    const label = [tabFile.name, hasCrash(tabFile) && createSpan('tag fail', 'crash')];
    const fileTab = createTab(getFileRoute(tabFile.name), tabFile === file && !partner, label);
    if (!firstPartner) return fileTab;
    const comparisonRoute = getFileRoute(tabFile.name, { compare: firstPartner.stem });
    return [
      fileTab,
      createTab(comparisonRoute, tabFile === file && Boolean(partner), [
        tabFile.name,
        createSpan('tag review', 'shared'),
      ]),
    ];
  });
  return [
    createElement('nav', { className: 'tabs', ariaLabel: 'Files' }, ...tabs),
    createElement(
      'div',
      { className: 'file', tabIndex: 0, role: 'region', ariaLabel: file.name },
      ...(partner ? await renderComparison(file, student, partner, partners) : renderFile(detail, file)),
    ),
  ];
}

/** Returns the file of the check with the mistake in the route's `list`, or else of the first failed check that names one. */
function findFailedFile({ steps }: PageData, { checks, files }: StudentDetail): SourceFile | undefined {
  const candidates = checks.flatMap((stepChecks, stepIndex) =>
    stepChecks.flatMap((check, checkIndex) => {
      if (check?.status !== 'fail') return [];
      const title = steps[stepIndex]?.checks[checkIndex]?.title;
      const words = `${check.crashLocation?.file} ${title} ${check.message}`.split(/[\s,]+|\.(?:\s|$)/);
      const [file] = words.flatMap((word) => files.filter(({ name }) => name === word));
      return file ? { file, isSelected: getRoute().list === `mistake:${check.mistake}` } : [];
    }),
  );
  return (candidates.find(({ isSelected }) => isSelected) ?? candidates[0])?.file;
}

/** Renders every file under its name, for printing. */
export function renderAllFiles(detail: StudentDetail): Child[] {
  return detail.files.flatMap((file) => [createElement('h3', {}, file.name), ...renderFile(detail, file)]);
}

function createTab(route: Route, isSelected: boolean, label: Child[]): HTMLElement {
  const tab = createRouteLink(route, '', ...label);
  tab.ariaCurrent = isSelected ? 'true' : null;
  // Back returns to the previous student or list, not to the previous tab.
  tab.onclick = (event) => {
    event.preventDefault();
    updateRoute(route, { replace: true });
  };
  return tab;
}

function renderFile(detail: StudentDetail, file: SourceFile): Child[] {
  if (file.text === '') return [createElement('p', { className: 'empty' }, 'The file is empty.')];
  return [
    isMarkdown(file)
      ? renderMarkdown(file.text)
      : renderCode(file.name, file.text, listCrashes(detail, file)),
    renderTruncationNote(file),
  ];
}

function renderTruncationNote({ isTruncated }: SourceFile): Child {
  return isTruncated
    ? createElement(
        'p',
        { className: 'empty' },
        'This file is too long to show in full. The upload has the rest.',
      )
    : undefined;
}

/** Returns the error for each line of `file` on which a program crashed. */
function listCrashes({ checks }: StudentDetail, { name }: SourceFile): Map<number, string> {
  const locations = checks.flat().flatMap((check) => check?.crashLocation ?? []);
  return new Map(locations.filter(({ file }) => file === name).map(({ line, error }) => [line, error]));
}

/** Returns the other students who have the same code in `file`. */
export function listPartners(data: PageData, student: PageStudent, { name }: SourceFile): PageStudent[] {
  return data.sharedCode
    .filter(({ file }) => file === name)
    .map((sharedCode) => listMembers(data, sharedCode))
    .filter((members) => members.includes(student))
    .flat()
    .filter((member) => member !== student);
}

async function renderComparison(
  file: SourceFile,
  student: PageStudent,
  partner: PageStudent,
  partners: readonly PageStudent[],
): Promise<Child[]> {
  const partnerFile = (await loadStudentDetail(partner)).files.find(({ name }) => name === file.name);
  const renderSide = ({ name, id }: PageStudent, side?: SourceFile): HTMLElement =>
    createElement(
      'figure',
      {},
      createElement('figcaption', {}, createElement('bdi', {}, name), id && ` (${id})`),
      side && renderCode(side.name, side.text),
      side && renderTruncationNote(side),
    );
  const chips = partners.map(({ stem, name }) =>
    createRouteLink(
      getFileRoute(file.name, { compare: stem }),
      stem === partner.stem ? 'chip active' : 'chip',
      name,
    ),
  );
  return [
    chips.length > 1 && createElement('div', { className: 'chips' }, ...chips),
    createElement(
      'div',
      { className: 'side-by-side' },
      renderSide(student, file),
      renderSide(partner, partnerFile),
    ),
  ];
}
