import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ExpectedResult } from '../../fixtures/sample-class/students.ts';
import type { StudentResult } from '../../runner/batch/summary.ts';
import type { BenchmarkContext } from '../context.ts';
import { buildGradeArgv, listStepsWithStatus } from '../grade.ts';
import { getLogDirectory, getSampleClass, listFiles } from '../inputs.ts';
import { installPythonTool, resolvePeerFile } from '../peer-tools.ts';
import { prepareScalingComparison, type Row } from '../row.ts';
import { type Command, timeInterleaved } from '../timed-run.ts';

const STUDENT_COUNT = 300;

/**
 * Step 5 defects that the raw logs do not trigger. The peer does no fuzzing, so it is not required to find
 * them.
 */
const DEFECTS_UNDETECTED_BY_PEER = ['daily-mapper/march-only', 'reducer/counts-lines'];

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8')) as T;

export const classRow: Row = {
  name: 'class',
  repeats: 1,
  peer: { name: 'check50, two at a time', goal: { times: 4 } },
  async prepare(context) {
    const count = Math.ceil(STUDENT_COUNT / context.shrink);
    const { path, students } = await getSampleClass(context, count);
    const peer: Command = {
      argv: ['bash', resolvePeerFile('check50/grade-class.sh'), path],
      env: { CHECK50: await installPythonTool('check50'), LOGS: await getLogDirectory(context) },
      verify(_, directory) {
        for (const student of students) {
          const { results = [] } = readJson<{ results?: { passed: boolean }[] }>(
            join(directory, `${student.name}.json`),
          );
          const passed = results.flatMap((result, index) => (result.passed ? [index + 1] : []));
          const isExempt = student.defects.some((defect) => DEFECTS_UNDETECTED_BY_PEER.includes(defect));
          verifyStudent(student, isExempt ? passed.filter((step) => step !== 5) : passed);
        }
      },
    };
    return {
      workload: `\`grade class\`, ${count} submissions`,
      commands: [await createClassCommand(context, count, 'out'), peer],
    };
  },
};

export const largeClassRow: Row = {
  name: 'large-class',
  repeats: 1,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: '`grade class`', size: STUDENT_COUNT / context.shrink, unit: 'students' },
      (count) => createClassCommand(context, count, 'out'),
    ),
};

export const resumeRow: Row = {
  name: 'resume',
  repeats: 3,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: 'A class that is already graded', ...getClassSize(context) },
      async (count) => createClassCommand(context, count, await getGradedClass(context, count)),
    ),
};

function getClassSize({ shrink }: BenchmarkContext): { size: number; unit: string } {
  return { size: STUDENT_COUNT / 10 / shrink, unit: 'students' };
}

/** Grades a class of `count` students once and returns the output directory. */
export function getGradedClass(context: BenchmarkContext, count: number): Promise<string> {
  return context.memoize(`${count} students graded`, async () => {
    const output = context.createDirectory();
    await timeInterleaved([await createClassCommand(context, count, output)], 1, context);
    return output;
  });
}

async function createClassCommand(
  context: BenchmarkContext,
  count: number,
  output: string,
): Promise<Command> {
  const { path, students } = await getSampleClass(context, count);
  return {
    argv: buildGradeArgv('class', path, '-o', output, '--logs', await getLogDirectory(context)),
    exitCode: students.some(({ defects }) => defects.length > 0) ? 1 : 0,
    verify(_, directory) {
      const results = listFiles(resolve(directory, output, 'results')).map((file) =>
        readJson<StudentResult>(file),
      );
      for (const student of students) {
        const result = results.find((candidate) => candidate.student.name === student.name);
        assert.ok(result, `${student.name} has no result`);
        verifyStudent(student, listStepsWithStatus('pass', result));
      }
    },
  };
}

function verifyStudent({ name, defects, passes, fails }: ExpectedResult, passed: number[]): void {
  const mismatchedSteps = [
    ...passes.filter((step) => !passed.includes(step)),
    ...passed.filter((step) => step in fails),
  ];
  assert.ok(
    mismatchedSteps.length === 0,
    `${name} (${defects.join(', ')}) has the wrong status in step ${mismatchedSteps.join(', ')}`,
  );
}
