import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { Plan } from '../engine/plan.ts';
import { DETAIL_CHUNK_SIZE } from '../reporters/html/page-data.ts';
import { memoizeOnce } from '../utils/memoize.ts';
import { getBundlePath, resolvePackagePath } from '../utils/package-paths.ts';
import { escapeControlCharacters } from '../utils/text/escape.ts';
import type { ClassView } from './class-view.ts';
import { findLmsAdapter } from './lms/adapters.ts';
import { buildPageData, buildStudentDetail, type PageMode } from './page-content.ts';
import type { WorkerOptions } from './scheduler/protocol.ts';
import type { Student } from './student.ts';

/** Returns the phrases below the page's title: source, steps, logs and seed. */
export function describeRunMetadata(
  plan: Plan,
  { selection, seed, logs }: WorkerOptions,
  students: readonly Student[],
): string[] {
  const phrases = [
    ...new Set(students.flatMap(({ lms }) => findLmsAdapter(lms)?.downloadLabel ?? [])),
    plan.stepsNotAsked.length > 0 && `Steps graded: ${plan.steps.map(({ step }) => step).join(', ')}`,
    selection.codeOnly && 'Only the checks that need no cluster',
    plan.lab.config.data &&
      `Logs: ${logs.source === 'folder' ? escapeControlCharacters(logs.path) : logs.source === 'student' ? "each student's own" : "the lab's own data set"}`,
    `Seed: ${seed}`,
  ];
  return phrases.filter((phrase) => typeof phrase === 'string');
}

/** In cascade order: a later sheet overrides an earlier one. */
const STYLE_SHEETS = [
  'colors',
  'basics',
  'layout',
  'charts',
  'table',
  'student',
  'files',
  'review',
  'narrow',
  'print',
];

const PAGE_END = '</body>\n</html>\n';

const loadAssets = memoizeOnce(() => {
  const sheets = STYLE_SHEETS.map((name) => resolvePackagePath(`runner/reporters/html/assets/${name}.css`));
  const style = sheets.map((path) => readFileSync(path, 'utf8')).join('');
  // In a script element, "<!--" changes how the end tag is found. The parsers have it in strings and patterns.
  const script = readFileSync(getBundlePath('runner/reporters/html/page.browser.ts'), 'utf8').replaceAll(
    '<!--',
    '\\x3c!--',
  );
  const hashSource = (text: string): string =>
    `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return { style, script, styleHash: hashSource(style), scriptHash: hashSource(script) };
});

/** Yields index.html in chunks. The students' details are compressed and follow the script, so they do not delay it. */
export async function* renderPage(view: ClassView): AsyncGenerator<string> {
  const mode = { isEditable: false };
  yield renderPageStart(view, mode);
  for (let start = 0; start < view.summaries.length; start += DETAIL_CHUNK_SIZE) {
    const details = view.summaries
      .slice(start, start + DETAIL_CHUNK_SIZE)
      .map((summary) => buildStudentDetail(view, summary, mode));
    const base64 = (await promisify(deflate)(JSON.stringify(details))).toString('base64');
    yield `<script type="text/plain" id="details-${start / DETAIL_CHUNK_SIZE}">${base64}</script>\n`;
  }
  yield PAGE_END;
}

/** Returns the page of `grade review`, which fetches a student's details from the server. */
export function renderEditablePage(view: ClassView): string {
  return renderPageStart(view, { isEditable: true }) + PAGE_END;
}

/** Allows only the page's own style and script, images that a report embeds, and requests to `grade review`. */
export function getContentSecurityPolicy({ isEditable }: PageMode): string {
  const { styleHash, scriptHash } = loadAssets();
  return [
    "default-src 'none'",
    `script-src ${scriptHash}`,
    `style-src ${styleHash}`,
    'img-src data:',
    ...(isEditable ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}

function renderPageStart(view: ClassView, mode: PageMode): string {
  const { style, script } = loadAssets();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${getContentSecurityPolicy(mode)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Class results</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. The scores are also in gradebook.csv.</noscript>
${embedJson('class', buildPageData(view, mode))}<script>${script}</script>
`;
}

/** Returns `data` as a JSON script element. Escapes `<`, so that no string can close the element. */
function embedJson(id: string, data: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>\n`;
}
