import XmlBuilder from 'fast-xml-builder';
import { DEFAULT_SEED } from '../../engine/check.ts';
import type { CheckResult, Result } from '../../engine/result.ts';
import { formatText } from '../../messages/message.ts';
import { reportMessages } from '../../messages/report.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { formatExplanation } from '../text/check-details.ts';
import { formatWithinLimit, type Truncate } from './size-limit.ts';

/** GitLab accepts 100 MB of reports per job, and one job may grade a few hundred students. */
const MAX_BYTES = 250_000;

/** Characters that XML 1.0 forbids, even as character references. */
const INVALID_XML_CHARACTERS = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ELEMENTS = { fail: 'failure', error: 'error', skip: 'skipped' };

const builder = new XmlBuilder({
  attributesGroupName: '$',
  attributeNamePrefix: '',
  ignoreAttributes: false,
  suppressBooleanAttributes: false,
  suppressEmptyNode: true,
  format: true,
});

interface TestCase extends Pick<CheckResult, 'id' | 'title' | 'status' | 'mistake'> {
  text: string;
}

interface TestSuite {
  name: string;
  /** JUnit has no field for points, so a graded step's are properties of its suite. */
  properties?: Record<string, number | boolean>;
  cases: TestCase[];
}

export function renderJunit(result: Result): string {
  const suites = buildSuites(result);
  const buildDocument = (truncate: Truncate): object => ({
    '?xml': { $: { version: '1.0', encoding: 'UTF-8' } },
    testsuites: {
      $: { name: result.lab, ...countCases(suites.flatMap(({ cases }) => cases)) },
      testsuite: suites.map(({ name, properties, cases }) => ({
        $: { name, ...countCases(cases) },
        ...(properties && {
          properties: {
            property: Object.entries(properties).map(([name, value]) => ({ $: { name, value } })),
          },
        }),
        // GitLab deduplicates tests by class name and name across reports, so the class name includes the
        // submission.
        testcase: cases.map((testCase) =>
          buildCaseElement(testCase, `${escapeControlCharacters(result.submission)}: ${name}`, truncate),
        ),
      })),
    },
  });
  return formatWithinLimit(MAX_BYTES, (truncate) =>
    builder.build(buildDocument(truncate)).replace(INVALID_XML_CHARACTERS, '\ufffd'),
  );
}

function buildSuites({ error, steps, notChecked, seed, provisional }: Result): TestSuite[] {
  if (error !== undefined) {
    return [
      {
        name: formatText(reportMessages.startupSuiteName()),
        cases: [
          {
            id: 'start',
            title: formatText(reportMessages.startupTestName()),
            status: 'error',
            text: escapeControlCharacters(error),
          },
        ],
      },
    ];
  }
  const graded = steps.map(({ step, title, status, score, maxScore, checks }) => ({
    name: formatText(reportMessages.stepHeading({ step, title })),
    properties:
      status === 'error'
        ? undefined
        : { score, maxScore, ...(seed !== DEFAULT_SEED && { seed }), ...(provisional && { provisional }) },
    cases: checks.map((check) => ({ ...check, text: formatExplanation(check) })),
  }));
  const cases = notChecked.map(({ step, id, title }): TestCase => ({
    id: `step-${step}/${id}`,
    title,
    status: 'skip',
    text: formatText(reportMessages.codeOnlySkipReason()),
  }));
  return cases.length === 0
    ? graded
    : [...graded, { name: formatText(reportMessages.codeOnlySuiteName()), cases }];
}

/** Returns the count attributes for `cases`. Checks are not timed, but some parsers require `time`. */
function countCases(cases: TestCase[]): object {
  const countStatus = (status: TestCase['status']): number =>
    cases.filter((testCase) => testCase.status === status).length;
  return {
    tests: cases.length,
    failures: countStatus('fail'),
    errors: countStatus('error'),
    skipped: countStatus('skip'),
    time: 0,
  };
}

function buildCaseElement(
  { id, title, status, mistake, text }: TestCase,
  classname: string,
  truncate: Truncate,
): object {
  const $ = { classname, name: `${id}: ${title}`, time: 0 };
  const truncatedText = truncate(text);
  if (status === 'pass') return { $, ...(truncatedText !== '' && { 'system-out': truncatedText }) };
  // Some viewers show only the `message` attribute, and others only the element's text.
  const summary = {
    message: truncatedText.split('\n', 1)[0],
    ...(mistake !== undefined && { type: mistake }),
  };
  return { $, [ELEMENTS[status]]: { $: summary, '#text': truncatedText } };
}
