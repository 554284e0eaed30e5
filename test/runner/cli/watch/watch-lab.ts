import { join } from 'node:path';
import { createTempDirectory } from '../../../support/temp-directory.ts';

const STEP = `import { Failure } from 'hadoop-streaming-grader';
export default () => [{ id: 'only', title: 'Only', async run(context) {
  const text = await (READ);
  if (!text.startsWith('right')) throw new Failure('Got ' + text.trim() + '.');
} }];`;

/** Writes a lab whose step 1 runs script.py and whose step 2 reads answer.txt. Each must give "right". */
export function createWatchLab(files = {}) {
  const root = createTempDirectory({
    'lab/lab.yaml': `title: Tiny
workspace: /no/such/directory
hdfs: /tiny
files: { script: script.py, answer: answer.txt }
jobs: {}
limits: { cpuSeconds: 600, wallSeconds: 600, memoryMb: 256, processes: 32, outputMb: 1, diskMb: 1 }
steps:
  - { title: One, grader: script.ts, points: { only: 1 } }
  - { title: Two, grader: answer.ts, points: { only: 1 } }
`,
    'lab/script.ts': STEP.replace(
      'READ',
      "context.program('script.py').then((program) => program.run(Buffer.of())).then(({ stdout }) => String(stdout))",
    ),
    'lab/answer.ts': STEP.replace('READ', "context.submission.text('answer.txt')"),
    'work/script.py': 'print("right")',
    'work/answer.txt': 'right',
    ...files,
  });
  return { labPath: join(root, 'lab'), workspace: join(root, 'work') };
}
