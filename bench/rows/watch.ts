import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { createGradeCommand } from '../grade.ts';
import { SOLUTION, writeDirectory } from '../inputs.ts';
import type { Row } from '../row.ts';

export const watchRow: Row = {
  name: 'watch',
  repeats: 5,
  peer: { name: 'A fresh `grade --step 2`', goal: { times: 2 } },
  prepare(context) {
    const directory = writeDirectory(context, [
      ['reducer.py', readFileSync(`${SOLUTION}/reducer.py`, 'utf8')],
    ]);
    const timer = ['node_modules/.bin/jiti', 'bench/time-watch.ts'].map(resolvePackagePath);
    return {
      workload: '`grade --watch`, from a save of the reducer to the result of step 2',
      commands: [
        {
          argv: [process.execPath, ...timer, directory, '2', 'reducer.py'],
          verify: (stdout) => assert.ok(Number(stdout) > 0),
          parseSeconds: Number,
        },
        createGradeCommand([directory, '--step', '2'], { pass: [2] }),
      ],
    };
  },
};
