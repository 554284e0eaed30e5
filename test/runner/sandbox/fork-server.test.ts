import { expect, test } from 'vitest';
import { createPythonProgram, NO_INPUT, openTestSession } from './sessions.ts';

test('skips interpreter shutdown, which copies most pages, after an ordinary script', async () => {
  const source = 'import collections, sys\nprint(collections.Counter(sys.stdin))\n';
  const session = await openTestSession({
    'ordinary.py': source,
    'full-shutdown.py': `import gc\n${source}`,
    'faults.py': "import os\nprint(open(f'/proc/{os.getppid()}/stat').read().rpartition(')')[2].split()[8])",
  });
  const readChildFaults = async () =>
    Number((await createPythonProgram(session, 'faults.py').run(NO_INPUT)).stdout);
  const countPageFaults = async (file) => {
    const before = await readChildFaults();
    const program = session.createProgram(['python3', file], { environment: { NAME: 'value' } });
    for (let runIndex = 0; runIndex < 10; runIndex++) await program.run(NO_INPUT);
    return (await readChildFaults()) - before;
  };
  expect(await countPageFaults('ordinary.py')).toBeLessThan(
    0.7 * (await countPageFaults('full-shutdown.py')),
  );
});

test("gives a program none of the previous program's variables", async () => {
  const session = await openTestSession({
    'main.py': "import os\nprint(os.getenv('NAME'), os.environ['LANG'], flush=True)\nos.system('echo $NAME')",
  });
  const getStdout = async (environment) =>
    String((await session.createProgram(['python3', 'main.py'], { environment }).run(NO_INPUT)).stdout);
  expect(await getStdout({ NAME: 'first', LANG: 'C' })).toBe('first C\nfirst\n');
  expect(await getStdout({})).toBe('None C.UTF-8\n\n');
});
