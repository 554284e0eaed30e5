import { expect, test } from 'vitest';
import { TaskRunner } from '../../../checks/pipeline/task-runner.ts';

test('the total time counts what slow tasks used, as the sandbox measures it', async () => {
  const program = {
    limits: { cpuSeconds: 10, wallSeconds: 30 },
    run: async (input) => ({
      stdout: input,
      stderr: Buffer.of(),
      ending: { kind: 'exit', code: 0 },
      usedSeconds: Number(input),
    }),
  };
  const runner = new TaskRunner({ stages: [], files: new Map() }, async () => ({
    createProgram: () => program,
  }));
  for (const seconds of ['0.5', '2', '3', '3'])
    await runner.run({ argv: ['sh'], input: Buffer.from(seconds), environment: {}, sideFiles: new Map() });
  expect(runner.slowTaskSeconds).toBe(5);
});
