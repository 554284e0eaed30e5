import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StudentResult } from '../../runner/batch/summary.ts';
import { buildGradeArgv, listStepsWithStatus } from '../grade.ts';
import { getSampleClass, listFiles, writeDirectory } from '../inputs.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

const COURSE_SEED = '73920481657302948175';
/** The steps that read no job. The recorded jobs read the shared logs, so every other step must fail. */
const PROGRAM_STEPS = [1, 2];

export const studentLogsRow: Row = {
  name: 'student-logs',
  repeats: 1,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: '`grade class` on per-student logs', size: 10 / context.shrink, unit: 'students' },
      async (count) => {
        const { path, students } = await getSampleClass(context, count);
        const rosterRows = students.map(({ name }, index) => `"${name}",s${index}\n`);
        const rosterDirectory = writeDirectory(context, [
          ['roster.csv', `student,id\n${rosterRows.join('')}`],
        ]);
        const options = ['--course-seed', COURSE_SEED, '--roster', join(rosterDirectory, 'roster.csv')];
        return {
          argv: buildGradeArgv('class', path, '-o', 'out', ...options),
          exitCode: 1,
          verify(_, directory) {
            const results = listFiles(join(directory, 'out', 'results')).map(
              (file) => JSON.parse(readFileSync(file, 'utf8')) as StudentResult,
            );
            for (const [index, { name, passes }] of students.entries()) {
              const result = results.find(({ student }) => student.name === name);
              assert.ok(result, `${name} has no result`);
              assert.deepEqual(result.logs, { source: 'student', id: `s${index}` });
              const passed = listStepsWithStatus('pass', result);
              assert.ok(passed.every((step) => PROGRAM_STEPS.includes(step)));
              assert.ok(passes.every((step) => !PROGRAM_STEPS.includes(step) || passed.includes(step)));
            }
          },
        };
      },
    ),
};
