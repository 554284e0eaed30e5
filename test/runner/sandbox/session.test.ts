import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { createPythonProgram, LIMITS, NO_INPUT, openTestSession, SUCCESS } from './sessions.ts';

const getStdout = async (program, input = '') => (await program.run(Buffer.from(input))).stdout.toString();

test('returns the matching result for each of many concurrent runs', async () => {
  const session = await openTestSession({
    'upper.py': 'print(input().upper())',
    'twice.py': 'print(input() * 2)',
  });
  const words = [...'abcdefgh'];
  const runAll = (file) =>
    Promise.all(words.map((word) => getStdout(createPythonProgram(session, file), word)));
  expect(await Promise.all([runAll('upper.py'), runAll('twice.py')])).toEqual([
    words.map((word) => `${word.toUpperCase()}\n`),
    words.map((word) => `${word}${word}\n`),
  ]);
});

test('runs a script while another script hangs, and rejects both after close()', async () => {
  const session = await openTestSession({
    'hangs.py': 'import time; time.sleep(100)',
    'quick.py': 'print(1)',
  });
  const hungRun = createPythonProgram(session, 'hangs.py')
    .run(NO_INPUT)
    .catch((error) => error.message);
  expect(await getStdout(createPythonProgram(session, 'quick.py'))).toBe('1\n');
  await session.close();
  expect(await hungRun).toMatch(/closed/);
  await expect(getStdout(createPythonProgram(session, 'quick.py'))).rejects.toThrow(/closed/);
});

test('calls a limitOverrides function after the caller has handled the previous result', async () => {
  const program = createPythonProgram(await openTestSession({ 'main.py': '' }), 'main.py');
  const events = [];
  const runs = [1, 2].map(async (runNumber) => {
    await program.run(NO_INPUT, () => void events.push(`start ${runNumber}`));
    events.push(`end ${runNumber}`);
  });
  await Promise.all(runs);
  expect(events).toEqual(['start 1', 'end 1', 'start 2', 'end 2']);
});

test('selects the Python runtime only for `python3 FILE [ARGUMENT...]` on a file of the session', async () => {
  const session = await openTestSession({ 'main.py': '' });
  const hasDriver = (command) => session.createProgram(command.split(' ')).withDriver !== undefined;
  expect(['python3 main.py', 'python3 ./main.py'].filter(hasDriver)).toHaveLength(2);
  expect(['python3 other.py', 'python3 -u main.py', 'cat main.py'].filter(hasDriver)).toEqual([]);
});

test.each([[['python3', 'main.py']], [['python3', '-u', 'main.py']]])(
  'parses the traceback of %j',
  async (argv) => {
    const program = (await openTestSession({ 'main.py': '\nint("x")' })).createProgram(argv);
    expect(program.parseCrash((await program.run(NO_INPUT)).stderr)).toMatchObject({
      excerpt: ['main.py, line 2: int("x")', expect.stringMatching(/^ValueError: /)],
      traceback: { type: 'ValueError', location: { file: 'main.py', line: 2 } },
    });
  },
);

test('passes 3 MB of binary data through stdin and stdout', async () => {
  const session = await openTestSession({
    'cat.py': 'import shutil, sys; shutil.copyfileobj(sys.stdin.buffer, sys.stdout.buffer)',
  });
  const input = Buffer.from(Array.from({ length: 3 << 20 }, (_, index) => index % 251));
  expect((await createPythonProgram(session, 'cat.py').run(input)).stdout.equals(input)).toBe(true);
});

test('iterates a Python set in the same sequence in every session', async () => {
  const getSetOrder = async () =>
    getStdout(
      createPythonProgram(await openTestSession({ 'set.py': 'print(set("abcdefghijklmnop"))' }), 'set.py'),
    );
  expect(await getSetOrder()).toBe(await getSetOrder());
});

test.skipIf(process.platform !== 'linux')('does not count time spent waiting for a CPU', async () => {
  const busyLoop = 'import time\nwhile time.process_time() < 0.15: pass';
  const limits = { ...LIMITS, wallSeconds: 0.4 };
  const sessions = Array.from({ length: 4 * Math.min(availableParallelism(), 2) }, () =>
    openTestSession(
      { 'spin.py': `import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n${busyLoop}` },
      { limits },
    ),
  );
  const runs = (await Promise.all(sessions)).map((session) =>
    createPythonProgram(session, 'spin.py').run(NO_INPUT),
  );
  for (const { ending } of await Promise.all(runs)) expect(ending).toEqual(SUCCESS);
});

test('does not report an explicit `raise MemoryError` as an exceeded limit', async () => {
  const session = await openTestSession({
    'crash.py': 'raise MemoryError("pretending to be out of memory")',
  });
  expect((await createPythonProgram(session, 'crash.py').run(NO_INPUT)).ending).toEqual({
    kind: 'exit',
    code: 1,
  });
});

test('runs commands from PATH, and scripts by their shebang', async () => {
  const session = await openTestSession({
    'map.awk': '{ print $2 }',
    'tools/map.js': '#!/usr/bin/env node\nconsole.log("from node")',
  });
  expect(await getStdout(session.createProgram(['awk', '-f', 'map.awk']), 'a b\n')).toBe('b\n');
  expect(await getStdout(session.createProgram(['./tools/map.js']))).toBe('from node\n');
  expect(await getStdout(session.createProgram(['python3', '-c', 'import json; print(2)']))).toBe('2\n');
});

test('rejects with the name of a command that cannot be started', async () => {
  const session = await openTestSession({ 'no-shebang': 'print(1)' });
  await expect(getStdout(session.createProgram(['no-such-tool']))).rejects.toThrow(
    'Cannot run no-such-tool: command not found.',
  );
  await expect(getStdout(session.createProgram(['./no-shebang']))).rejects.toThrow(
    /Cannot run .*no-shebang.*Exec format error/,
  );
});

test('rejects a file path outside the working directory', async () => {
  await expect(openTestSession({ 'a/../../escape.py': '' })).rejects.toThrow('outside');
});
