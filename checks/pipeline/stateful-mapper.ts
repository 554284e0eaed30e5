import { createJobEnvironment } from '../../runner/hadoop/streaming/job-environment.ts';
import { splitLines } from '../../runner/hadoop/streaming/records.ts';
import { hasSameLines } from '../oracle/difference.ts';
import type { Lines } from '../oracle/oracle.ts';
import { exitedWithZero } from '../search/run-result.ts';
import type { Solution } from './solution.ts';
import { encodeLatin1Lines, type TestCase } from './test-case.ts';

const MAX_FILE_COUNT = 4;
const MAX_LINE_COUNT = 5000;

/**
 * Whether the first mapper's output for a line depends on other lines: for the lines reversed and doubled, it is not
 * the same output twice. That is no mistake, as in-mapper combining shows. It only selects a schedule.
 */
export async function hasStatefulMapper(
  { stages: [stage], tasks }: Solution,
  testCase: TestCase,
): Promise<boolean> {
  if (!stage) return false;
  const { sideFiles, isHidden } = testCase;
  for (const { name, lines: allLines } of testCase.files.slice(0, MAX_FILE_COUNT)) {
    const task = { role: 'mapper', index: 0, reducerCount: 1, split: { fileName: name } } as const;
    const environment = { ...createJobEnvironment(stage.job, task), ...testCase.environment };
    const runMapper = async (lines: Lines): Promise<Lines | undefined> => {
      const input = encodeLatin1Lines(lines);
      const result = await tasks.run({
        argv: stage.job.mapper,
        input,
        environment,
        sideFiles,
        isHidden,
        isProbe: true,
      });
      return exitedWithZero(result) ? splitLines(result.stdout.toString('latin1')) : undefined;
    };
    const lines = allLines.slice(0, MAX_LINE_COUNT);
    const output = await runMapper(lines);
    const doubledOutput = await runMapper(lines.toReversed().flatMap((line) => [line, line]));
    if (!output || !doubledOutput || !hasSameLines([...output, ...output], doubledOutput)) return true;
  }
  return false;
}
