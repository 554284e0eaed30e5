import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import statusStep from '../../../../graders/step-3-status.ts';
import { formatCheckDetails } from '../../../../runner/reporters/text/check-details.ts';
import { findCheck, gradeJson } from '../../../support/cli.ts';
import { CRASHED, loadRecording } from '../../../support/recording.ts';
import { renamePaths } from '../../../support/reference-run.ts';
import { readTaskLogRecording } from '../../../support/task-logs.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const DIRECTORY = '/data/nm-local-dir/usercache/root/appcache/application_1_0005/container_1_0005_01_000002';

function formatTraceback(source, exception) {
  return `Traceback (most recent call last):\n  File "${DIRECTORY}/crash_mapper.py", line 7, in <module>\n    ${source}\n${exception}\n`;
}

/** Grades step 3 with step 7's failed job in its place, and with `stderr` as that job's log. */
async function gradeWithStderr(stderr, edit = () => {}) {
  const run = (await loadRecording()).remove(/\/status\//);
  run.configure(CRASHED, { 'mapreduce.output.fileoutputformat.outputdir': '/user/root/streaming/status' });
  if (stderr !== undefined) run.write(`history/${run.getJobId(CRASHED)}.stderr`, stderr);
  edit(run);
  return run.grade(statusStep);
}

const explainStderr = async (...args) => (await gradeWithStderr(...args))['job-succeeded'];
const NAME_ERROR = formatTraceback('print(colums)', "NameError: name 'colums' is not defined");
const MODULE_ERROR = formatTraceback('import parse', "ModuleNotFoundError: No module named 'parse'");

describe("a task's log", () => {
  test('is shown with short paths, and locates the exception', async () => {
    const check = await explainStderr(NAME_ERROR);
    expect(check.message).toContain('exited with code 1. crash_mapper.py raised NameError at line 7.');
    expect(check.stderr).toEqual({
      source: 'task-log',
      caption: expect.stringMatching(/attempt_\d+_0005_m_/),
      text: NAME_ERROR.replace(`${DIRECTORY}/`, '').trimEnd(),
    });
  });

  test.each([
    ['undefined-name', 'a NameError', NAME_ERROR],
    ['undefined-name', 'a BOM and CRLF', `\uFEFF${NAME_ERROR.replaceAll('\n', '\r\n')}`],
    ['undefined-name', "the JVM's warning", `${NAME_ERROR}log4j:WARN No appenders could be found\n`],
    ['missing-module', 'an unknown module', MODULE_ERROR],
    [
      'python2-print',
      'a compile error',
      `  File "${DIRECTORY}/crash_mapper.py", line 3\n    print x\nSyntaxError: Missing parentheses in call to 'print'.\n`,
    ],
    ['script-crashed', 'a SyntaxError at run time', formatTraceback('parse(line)', 'SyntaxError: bad line')],
    ['script-crashed', 'an explicit raise', formatTraceback('raise NameError("x")', 'NameError: x')],
    ['script-crashed', 'a caught exception', `${NAME_ERROR}giving up\n`],
    ['script-crashed', 'a ValueError', formatTraceback('int(line)', 'ValueError: invalid literal for int()')],
  ])('gives %s for %s', async (mistake, _, stderr) => {
    expect((await explainStderr(stderr)).mistake).toBe(mistake);
  });

  test("tells whether the student's own module was shipped", async () => {
    expect((await explainStderr(MODULE_ERROR, (run) => run.write('parse.py', ''))).mistake).toBe(
      'script-not-shipped',
    );
    const shipModule = (run) => run.configure(CRASHED, { tmpfiles: 'file:/crash_mapper.py,file:/parse.py' });
    expect((await explainStderr(MODULE_ERROR, shipModule)).hint).toContain('-cmdenv PYTHONPATH=.');
  });

  test('is shown for a killed job', async () => {
    const killJob = (run) => run.editHistory(CRASHED, (history) => (history.state = 'KILLED'));
    expect(await explainStderr('waiting\n', killJob)).toMatchObject({
      mistake: 'job-killed',
      stderr: { text: 'waiting' },
    });
  });

  test('is bounded and escaped in the report', async () => {
    const check = await explainStderr(`${'line\n'.repeat(100)}\x1b[2J\u202e${'x'.repeat(9000)}\n`);
    expect(check.stderr.text.split('\n')).toHaveLength(12);
    expect(check.stderr.text.length).toBeLessThan(700);
    expect(formatCheckDetails(check)).toMatch(/\nStderr {4}The last lines [^]*│ <ESC>\[2J<U\+202E>x+… /);
  });

  test.each([
    ['forged', NAME_ERROR],
    ['empty', ''],
    ['binary', Buffer.alloc(5000, 0xff)],
    ['too large', 'x'.repeat(2 ** 20)],
  ])('changes no status and no score if it is %s', async (_, stderr) => {
    const listScores = (checks) => Object.values(checks).map(({ id, status, score }) => [id, status, score]);
    expect(listScores(await gradeWithStderr(stderr))).toEqual(listScores(await gradeWithStderr(undefined)));
  });
});

describe('without a log', async () => {
  const recordedFiles = renamePaths(
    await readTaskLogRecording('tfile'),
    (path) => !path.startsWith('hdfs/') && path,
  );
  const confPath = Object.keys(recordedFiles).find((path) => posix.basename(path).endsWith('0001_conf.xml'));
  const gradeJob = async (step, files) => {
    const directory = createTempDirectory({ ...recordedFiles, ...files });
    return findCheck(await gradeJson([directory, '--step', String(step)]), step, 'job-succeeded');
  };
  const setMapper = (command) => ({
    [confPath]: String(recordedFiles[confPath]).replace('python3+mapper.py', encodeURIComponent(command)),
  });

  test("the job's own command runs locally, and the report says so", async () => {
    const mapper =
      'import sys\nprint("reporter:counter:a,b,1", *sys.argv[1:], sep="\\n", file=sys.stderr)\nx\n';
    expect(
      await gradeJob(3, { ...setMapper('python3 mapper.py --strict'), 'mapper.py': mapper }),
    ).toMatchObject({
      mistake: 'undefined-name',
      message: expect.stringContaining('In a local run, mapper.py raised NameError at line 3.'),
      stderr: {
        source: 'local-run',
        caption: expect.stringContaining('a local run of "python3 mapper.py --strict"'),
        text: expect.stringMatching(/^--strict\nTraceback .*\n {2}File "mapper.py", line 3/),
      },
    });
  });

  test("a reducer runs on the mapper's output", async () => {
    expect((await gradeJob(5, { 'mapper.py': 'print("a\\tb\\t1")' })).stderr).toMatchObject({
      source: 'local-run',
      text: expect.stringMatching(/"reducer.py", line 3[^]*too many values/),
    });
  });

  test('a script that has been fixed since gives a note and no stderr', async () => {
    const check = await gradeJob(3, { 'mapper.py': 'pass' });
    expect(check).toMatchObject({
      mistake: 'script-crashed',
      message: expect.stringContaining('did not fail'),
    });
    expect(check.stderr).toBeUndefined();
  });

  test('a command that names another installed program is not run', async () => {
    const check = await gradeJob(3, setMapper(`${process.execPath} -e "throw 1"`));
    expect(check).toMatchObject({ status: 'fail', mistake: 'script-crashed' });
    expect(check.stderr).toBeUndefined();
  });
});
