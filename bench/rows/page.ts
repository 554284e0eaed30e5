import assert from 'node:assert/strict';
import { replicateClass } from '../../fixtures/sample-class/replicate-class.ts';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import type { BenchmarkContext } from '../context.ts';
import { prepareScalingComparison, type Row } from '../row.ts';
import { getGradedClass } from './class.ts';

const STUDENT_COUNT = 300;
/** The number of students who are graded. The others are copies of their results. */
const GRADED_STUDENT_COUNT = 30;

export const pageRow = createPageRow(
  'page',
  'open',
  "Opening the class's page, until it has loaded and painted",
);
export const saveRow = createPageRow(
  'save',
  'save',
  '`grade review`, from Save until the page shows the new score',
);

/** `action` is the first argument of time-page.ts. */
function createPageRow(name: string, action: string, workload: string): Row {
  return {
    name,
    repeats: 5,
    prepare: (context) =>
      prepareScalingComparison(
        { workload, size: STUDENT_COUNT / context.shrink, unit: 'students' },
        async (count) => ({
          argv: [
            process.execPath,
            resolvePackagePath('node_modules/.bin/jiti'),
            resolvePackagePath('bench/time-page.ts'),
            action,
            await getReplicatedClass(context, count),
            String(count),
          ],
          verify: (stdout) => assert.ok(Number(stdout) > 0),
          parseSeconds: Number,
        }),
      ),
  };
}

function getReplicatedClass(context: BenchmarkContext, count: number): Promise<string> {
  return context.memoize(`${count} students replicated`, async () => {
    const output = context.createDirectory();
    await replicateClass(
      await getGradedClass(context, Math.ceil(GRADED_STUDENT_COUNT / context.shrink)),
      output,
      count,
    );
    return output;
  });
}
