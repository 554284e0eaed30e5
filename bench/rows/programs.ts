import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { LabConfig } from '../../runner/config/lab.ts';
import { DEFAULT_LAB, resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { buildGradeArgv, createGradeCommand } from '../grade.ts';
import { writeDirectory, SOLUTION } from '../inputs.ts';
import { resolvePeerFile, installPythonTool } from '../peer-tools.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

const PROGRAMS = [
  { role: 'mapper', step: 1, wrong: 'keeps-comments', mistake: 'comment-kept' },
  { role: 'reducer', step: 2, wrong: 'last-key-lost', mistake: 'last-key-lost' },
];

type Program = (typeof PROGRAMS)[number];

const readProgramSource = ({ role, wrong }: Program, right: boolean): string =>
  readFileSync(
    right ? `${SOLUTION}/${role}.py` : resolvePackagePath(`fixtures/programs/${role}/wrong/${wrong}.py`),
    'utf8',
  );

export const programRows = PROGRAMS.flatMap((program) =>
  [true, false].map((right) => createProgramRow(program, right)),
);

function createProgramRow(program: Program, right: boolean): Row {
  const { role, step, mistake } = program;
  return {
    name: `${role}-${right ? 'right' : 'wrong'}`,
    repeats: 11,
    peer: { name: 'pytest + Hypothesis', goal: { times: 15 } },
    async prepare(context) {
      const directory = writeDirectory(context, [[`${role}.py`, readProgramSource(program, right)]]);
      const gradeCommand = createGradeCommand(
        [directory, '--step', String(step)],
        right ? { pass: [step] } : { fail: [step] },
        (result) => {
          const shrunk = result.steps[0]?.checks.filter(
            (check) => check.counterexample && check.mistake === mistake,
          );
          assert.equal(shrunk?.length !== 0, !right);
        },
      );
      const test = `${resolvePeerFile('hypothesis/test_programs.py')}::test_${role}`;
      return {
        workload: `Step ${step}, a ${right ? `right ${role}` : `wrong ${role}, with shrinking`}`,
        commands: [
          gradeCommand,
          {
            argv: [await installPythonTool('pytest'), '--quiet', '-p', 'no:cacheprovider', test],
            env: { SUBMISSION: directory },
            exitCode: right ? 0 : 1,
            verify: (stdout) =>
              assert.match(stdout, right ? /1 passed/ : /AssertionError[^]*Failing test case/),
          },
        ],
      };
    },
  };
}

export const fuzzRow: Row = {
  name: 'fuzz',
  repeats: 5,
  prepare: () =>
    prepareScalingComparison({ workload: '`grade fuzz mapper`', size: 1000, unit: 'runs' }, (runs) => ({
      argv: buildGradeArgv('fuzz', 'mapper', `${SOLUTION}/mapper.py`, '--runs', String(runs)),
      verify: (stdout) => assert.match(stdout, new RegExp(`^No \\w+ found .* ${runs} random`, 'm')),
    })),
};

export const selftestRow: Row = {
  name: 'selftest',
  repeats: 3,
  prepare: (context) =>
    prepareScalingComparison(
      { workload: '`grade selftest`', size: 30 / context.shrink, unit: 'cases' },
      (count) => {
        const directory = writeDirectory(context, createLabFiles(count));
        return {
          argv: buildGradeArgv('selftest', '--lab', join(directory, 'lab.yaml')),
          verify: (stdout) =>
            // The model solution is a case too.
            assert.match(stdout, new RegExp(`^Graded ${count + 1} program.*\\nCatch rate: +100%`)),
        };
      },
    ),
};

/**
 * Returns the files of a lab with `count` selftest cases, which cycle through the four programs above with
 * distinct sources. The YAML files are written as JSON.
 */
function createLabFiles(count: number): [string, string][] {
  const programs = PROGRAMS.flatMap((program) => [false, true].map((right) => ({ ...program, right })));
  const selectedPrograms = Array.from({ length: count }, () => programs)
    .flat()
    .slice(0, count);
  const cases = selectedPrograms.map(({ role, step, mistake, right }, index) => ({
    name: `case-${index}`,
    why: 'To be timed.',
    files: { [`${role}.py`]: `${index}.py` },
    ...(right ? { passes: [step] } : { fails: { [step]: [mistake] } }),
  }));
  const lab = parse(readFileSync(DEFAULT_LAB, 'utf8')) as LabConfig;
  return [
    ['lab.yaml', JSON.stringify({ ...lab, selftest: { ...lab.selftest, cases: 'cases' } })],
    ['cases/timed.cases.yaml', JSON.stringify(cases)],
    ...selectedPrograms.map((program, index): [string, string] => [
      `cases/${index}.py`,
      `${readProgramSource(program, program.right)}# ${index}\n`,
    ]),
  ];
}
