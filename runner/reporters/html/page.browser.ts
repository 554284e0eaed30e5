import { renderDistribution, renderPassRates } from './view/charts.ts';
import { getPageData, addDataListener } from './view/data-source.ts';
import { createButton, createElement, filterChildren, getShortcutKey } from './view/dom.ts';
import { renderFlagsCard } from './view/flags.ts';
import { renderCommonMistakes, renderOverview, syncExpandedMistake } from './view/overview.ts';
import { expandSectionsForPrinting } from './view/printing.ts';
import { createReviewCard } from './view/review.ts';
import { getRoute, addRouteListener } from './view/route.ts';
import { createStatusBar } from './view/status-bar.ts';
import { createStudentDialog } from './view/student/dialog.ts';
import { createStudentTable } from './view/student-table.ts';

const { lab, isEditable } = getPageData();
const summary = createElement('div', { className: 'summary' });
const reviewCard = createReviewCard(isEditable);
const table = createStudentTable();
const dialog = createStudentDialog(table);

function renderData(): void {
  const data = getPageData();
  summary.replaceChildren(
    renderOverview(data),
    createElement('div', { className: 'pair' }, renderDistribution(data), renderPassRates(data)),
    createElement('div', { className: 'pair' }, renderCommonMistakes(data), renderFlagsCard(data)),
  );
  reviewCard.update(data);
  renderRoute();
}

function renderRoute(): void {
  const data = getPageData();
  const student = data.students.find(({ stem }) => stem === getRoute().student);
  document.title = `${lab}: ${student?.name ?? 'class results'}`;
  syncExpandedMistake();
  table.update(data);
  dialog.update();
}

document.body.append(
  ...filterChildren([
    createButton('Skip to the students', table.focusSearch, { className: 'skip-link' }),
    isEditable && createStatusBar(),
    createElement('main', {}, summary, reviewCard.element, table.element),
    dialog.element,
  ]),
);
renderData();
if (getRoute().filter ?? getRoute().search) table.reveal();
addDataListener(renderData);
addRouteListener(({ filter }) => {
  renderRoute();
  if (filter) table.reveal();
});
expandSectionsForPrinting();
addEventListener('keydown', (event) => {
  const key = getShortcutKey(event);
  if (dialog.element.open || (key !== '/' && key !== 'r')) return;
  event.preventDefault();
  if (key === '/') table.focusSearch();
  else reviewCard.element.querySelector('a')?.click();
});
