// Grades one wrong case for each expected mistake. KOREAN_CASES=all grades every wrong case, and a number every Nth.
import { expect, test } from 'vitest';
import { loadLab } from '../../runner/config/load-lab.ts';
import { DEFAULT_SEED } from '../../runner/engine/check.ts';
import { runSelftest } from '../../runner/engine/selftest/run-selftest.ts';
import { setLanguage } from '../../runner/messages/language.ts';
import { renderText } from '../../runner/reporters/text/render-text.ts';
import { listEnglishWords } from '../support/english-words.ts';

function createCaseFilter(setting) {
  const seenMistakes = new Set();
  let caseCount = 0;
  return ({ fails }) => {
    if (Object.keys(fails).length === 0) return false;
    if (setting) return setting === 'all' || caseCount++ % Number(setting) === 0;
    const mistake = Object.values(fails)[0][0];
    return !seenMistakes.has(mistake) && Boolean(seenMistakes.add(mistake));
  };
}

/** Returns what a report may quote: the checks' input, output and commands. */
function getQuotedText(checks) {
  const quotes = checks.flatMap(({ counterexample: example, stderr, expected, actual }) => [
    ...[example?.input, example?.expected, example?.actual, example?.command, example?.crash],
    ...[stderr?.text, expected, actual],
  ]);
  return quotes.join('\n');
}

test('wrong cases are reported wholly in Korean, with their expected verdicts', async () => {
  setLanguage('ko');
  const isSelected = createCaseFilter(process.env.KOREAN_CASES);
  const { caseResults } = await runSelftest(await loadLab(), {
    seed: DEFAULT_SEED,
    sandbox: true,
    isSelected,
  });
  expect(caseResults.length).toBeGreaterThan(5);

  const problems = caseResults.flatMap(({ testCase, result, mismatches }) => {
    const checks = result.steps.flatMap((step) => step.checks);
    const sentences = checks
      .flatMap((check) => [
        ...[check.title, check.message, check.mistakeSummary, check.hint, check.scoreReason],
        ...[check.stderr?.caption, ...check.advice],
      ])
      .filter((text) => text !== undefined);
    const values = checks.flatMap(({ expected, actual }) => [expected ?? '', actual ?? '']);
    const quotedText = getQuotedText(checks);
    const mistakeIds = checks.map(({ id, mistake }) => `${id} ${mistake ?? ''}`).join(' ');
    const lines = renderText(result, { color: false }).split('\n');
    const hasEnglish = (text) =>
      listEnglishWords(text.replace(/"[^"\n]*"|yarn logs/g, ''), `${quotedText} ${mistakeIds}`).length > 0;
    return [
      ...mismatches.map(({ text }) => text),
      ...sentences.filter((text) => !/[가-힣]/.test(text) || hasEnglish(text)),
      ...lines.filter((line) => !/[│┆]/.test(line) && hasEnglish(line)),
      ...[...sentences, ...values, ...lines].filter((text) => /[은이을과]\([는가를와]\)|\(으\)로/.test(text)),
    ].map((text) => `${testCase.name}: ${text}`);
  });
  expect(problems).toEqual([]);
}, 1_800_000);
