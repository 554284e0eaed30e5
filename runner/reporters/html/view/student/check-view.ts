import type { PipelineTrace } from '../../../../messages/failure.ts';
import type { CheckDetail, CheckOutline } from '../../page-data.ts';
import { type Child, createElement, createSpan } from '../dom.ts';
import { createRouteLink, getFileRoute } from '../links.ts';
import { formatNumber } from '../statistics.ts';

const MARKS = { pass: '✓', fail: '✗', skip: '–', error: '!' };

export function renderCheck({ title, maxScore }: CheckOutline, detail?: CheckDetail | null): HTMLElement {
  const { status = 'pass', score = maxScore } = detail ?? {};
  const item = createElement(
    'li',
    { tabIndex: -1 },
    createElement('span', { className: `mark ${status}`, role: 'img', ariaLabel: status }, MARKS[status]),
    createElement('div', {}, createElement('h3', {}, title), ...(detail ? renderDetails(detail) : [])),
    createSpan('muted', status !== 'error' && `${formatNumber(score)}/${formatNumber(maxScore)}`),
  );
  if (detail?.mistake) item.dataset.mistake = detail.mistake;
  return item;
}

function renderDetails({
  message,
  mistake,
  scoreReason,
  hint,
  advice,
  counterexample,
  crashLocation,
  stderr,
  ...values
}: CheckDetail): Child[] {
  const { expected, actual } = counterexample ?? values;
  return [
    message && createElement('p', {}, message, ' ', mistake && createElement('code', {}, mistake)),
    scoreReason &&
      createElement('p', { className: 'hint' }, createElement('strong', {}, 'Points '), scoreReason),
    ...(counterexample?.pipeline
      ? renderTrace(counterexample.pipeline)
      : [renderBlock('Input', counterexample?.input)]),
    createElement(
      'div',
      { className: 'comparison' },
      renderBlock('Expected', expected, 'expected'),
      renderBlock('Actual', actual, 'actual'),
    ),
    renderBlock('Crash', counterexample?.crash),
    stderr && renderBlock(stderr.caption, stderr.text),
    crashLocation &&
      createElement(
        'p',
        { className: 'screen-only' },
        createRouteLink(
          getFileRoute(crashLocation.file, { line: String(crashLocation.line) }),
          '',
          `Show line ${crashLocation.line} of ${crashLocation.file}`,
        ),
      ),
    hint && createElement('p', { className: 'hint' }, createElement('strong', {}, 'Hint '), hint),
    renderBlock('To reproduce', counterexample?.command || undefined),
    ...advice.map((text) =>
      createElement('p', { className: 'hint' }, createElement('strong', {}, 'Advice '), text),
    ),
  ];
}

function renderTrace({ files, schedule, stages }: PipelineTrace<string>): Child[] {
  return [
    ...files.map(({ name, content }) => renderBlock(`Input: ${name}`, content)),
    createElement('p', { className: 'hint' }, createElement('strong', {}, 'Schedule '), schedule),
    ...stages.map(({ title, records }) => renderBlock(title, records)),
  ];
}

/** Renders `text` as a captioned block with visible tabs and blank lines, which are often the only difference. */
function renderBlock(caption: string, text?: string, className = ''): Child {
  if (text === undefined) return undefined;
  const pieces = text
    .split(/(\t|^\n)/m)
    .map((piece, index) => (index % 2 ? createSpan(piece === '\t' ? 'tab' : 'blank', piece) : piece));
  const block =
    text === ''
      ? createElement('pre', { className: 'muted' }, '(nothing)')
      : createElement('pre', {}, ...pieces);
  return createElement('figure', { className }, createElement('figcaption', {}, caption), block);
}
