import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadLab } from '../../../../runner/config/load-lab.ts';
import { createGradingSession } from '../../../../runner/engine/session.ts';
import { IncrementalGrader } from '../../../../runner/engine/watch/incremental-grader.ts';
import { openSubmission } from '../../../../runner/submission/open-submission.ts';
import { resolvePackagePath } from '../../../../runner/utils/package-paths.ts';
import { createLab, createReducer, WORD_COUNT } from '../../../checks/pipeline/labs.ts';
import { grade } from '../../../support/cli.ts';
import { SOLUTION } from '../../../support/grade-each.ts';
import { INTERMEDIATE, startMockCluster } from '../../../support/mock-cluster.ts';
import { getRecordedJob, lab, readRecordedFiles, STATUS_OUTPUT } from '../../../support/reference-run.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const TIMEOUT = { timeout: 240_000 };
const readWrongProgram = (role, name) =>
  readFileSync(resolvePackagePath(`fixtures/programs/${role}/wrong/${name}.py`), 'utf8');

/** `gradeChanges` applies `changes` (undefined deletes a path), and asserts that the result equals that of a fresh grading. */
function createGrader(files, { webhdfs, ...extraOptions } = {}) {
  const path = createTempDirectory(files);
  const options = { lab, trustLevel: 'own', ...extraOptions };
  const open = () => openSubmission(options.lab, { path, webhdfs });
  const grader = new IncrementalGrader(options, open);
  onTestFinished(() => grader.close());
  return async function gradeChanges(changes = {}) {
    for (const [name, content] of Object.entries(changes)) {
      if (content === undefined) rmSync(join(path, name), { recursive: true });
      else writeFileSync(join(path, name), content);
    }
    const { result, regradedSteps } = await grader.grade(new AbortController().signal);
    await grader.prepareNextGrading();
    const submission = open();
    const expected = await createGradingSession(options)
      .gradeSubmission(submission)
      .finally(submission.close);
    // If no check awaits its program, a grading can end before the sandbox opens.
    expect(result).toEqual({ ...expected, isolation: expected.isolation ?? result.isolation });
    return { ...result, regradedSteps };
  };
}

test('a saved file regrades only the steps that read it', TIMEOUT, async () => {
  const files = readRecordedFiles();
  const gradeChanges = createGrader(files);
  expect(await gradeChanges()).toMatchObject({ score: 80, regradedSteps: [1, 2, 3, 4, 5, 6, 7, 8] });
  expect(await gradeChanges({ 'notes.txt': 'new', 'report.md': undefined })).toMatchObject({
    score: 70,
    regradedSteps: [8],
  });
  expect(await gradeChanges({ 'mapper2.py': `${files['mapper2.py']}# edited\n` })).toMatchObject({
    regradedSteps: [5],
  });
  const { steps, regradedSteps } = await gradeChanges({ [`hdfs${STATUS_OUTPUT}`]: '200\t1\n' });
  expect(steps[2].status).toBe('fail');
  expect(regradedSteps).toEqual([3, 4, 5, 6, 7]);
});

test(
  'a mistake is charged once, although only some of the steps that it fails are regraded',
  TIMEOUT,
  async () => {
    const files = { ...SOLUTION, 'reducer.py': readWrongProgram('reducer', 'last-key-lost') };
    const gradeChanges = createGrader(files, { selection: { steps: [1, 2, 5], codeOnly: true } });
    await gradeChanges();
    const first = await gradeChanges({ 'mapper2.py': `${SOLUTION['mapper2.py']}# edited\n` });
    expect(first.regradedSteps).toEqual([5]);
    expect(first.steps[2].checks[1].chargedTo).toEqual({ step: 2, id: 'sums-by-key' });
    // A new charge in step 1 changes the arguments of the scoring functions of the cached failures.
    const second = await gradeChanges({ 'mapper.py': readWrongProgram('mapper', 'keeps-comments') });
    expect(second.steps[2].checks[1].chargedTo).toEqual({ step: 2, id: 'sums-by-key' });
    expect((await gradeChanges({ 'mapper.py': SOLUTION['mapper.py'] })).regradedSteps).toEqual([1]);
  },
);

test('an imported module regrades the steps of its importers', TIMEOUT, async () => {
  const files = {
    ...SOLUTION,
    'reducer.py': 'import sums\nsums.main()\n',
    'sums.py': SOLUTION['reducer.py'],
  };
  const gradeChanges = createGrader(files, { selection: { steps: [1, 2] } });
  expect(await gradeChanges()).toMatchObject({ score: 20 });
  expect(await gradeChanges({ 'sums.py': 'def main(): pass\n' })).toMatchObject({
    score: 10,
    regradedSteps: [2],
  });
  expect(await gradeChanges({ 'sums.py': undefined })).toMatchObject({ score: 10 });
});

test('new logs replace the expected counts', TIMEOUT, async () => {
  const logs = createTempDirectory();
  await grade(['logs', '-o', logs, '--seed', '1']);
  const gradeChanges = createGrader(readRecordedFiles(), { logs, selection: { steps: [3] } });
  expect(await gradeChanges()).toMatchObject({ status: 'fail' });
  rmSync(logs, { recursive: true });
  await grade(['logs', '-o', logs]);
  expect(await gradeChanges()).toMatchObject({ status: 'pass' });
});

test(
  'a cluster that comes up, and a job that finishes, regrade the steps that need the cluster',
  TIMEOUT,
  async () => {
    const cluster = await startMockCluster();
    const historyPath = `${INTERMEDIATE}/${getRecordedJob('hdp-status').fileName}`;
    const history = cluster.files.get(historyPath);
    cluster.files.delete(historyPath);
    cluster.onNameNode = (_, response) => response.destroy();
    const gradeChanges = createGrader(SOLUTION, { webhdfs: cluster.url, selection: { steps: [2, 3] } });
    expect(await gradeChanges()).toMatchObject({ status: 'error', score: 10 });
    cluster.onNameNode = () => false;
    expect(await gradeChanges()).toMatchObject({ status: 'fail', regradedSteps: [3] });
    cluster.files.set(historyPath, history);
    expect(await gradeChanges()).toMatchObject({ status: 'pass', regradedSteps: [3] });
    expect(await gradeChanges()).toMatchObject({ status: 'pass', regradedSteps: [] });
    cluster.files.delete(STATUS_OUTPUT);
    expect(await gradeChanges()).toMatchObject({ status: 'fail', regradedSteps: [3] });
  },
);

test('a pipeline step is regraded if one of its scripts changes', TIMEOUT, async () => {
  const gradeChanges = createGrader({ ...WORD_COUNT, 'unused.py': '' }, { lab: await loadLab(createLab()) });
  expect(await gradeChanges()).toMatchObject({ status: 'pass' });
  expect(await gradeChanges({ 'sum.py': createReducer('pass') })).toMatchObject({
    status: 'fail',
    regradedSteps: [1],
  });
  expect(await gradeChanges({ 'unused.py': '# edited' })).toMatchObject({
    status: 'fail',
    regradedSteps: [],
  });
});
