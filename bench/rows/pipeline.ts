import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../checks/data.ts';
import type { BenchmarkContext } from '../context.ts';
import { buildGradeArgv, createGradeCommand } from '../grade.ts';
import { writeDirectory } from '../inputs.ts';
import { prepareScalingComparison, type Row } from '../row.ts';

const LAB = `title: Top words
solution: solution
steps:
  - title: The ten most frequent words
    points: 10
    pipeline:
      - mapred streaming -mapper 'python3 map.py' -combiner 'python3 sum.py' -reducer 'python3 sum.py'
      - mapred streaming -mapper cat -reducer 'python3 top.py' -numReduceTasks 1
    inputs: [{ files: [visible.txt] }, { files: [hidden.txt], hidden: true }]
    compare: { order: exact }
`;

const SOLUTION = {
  'map.py': `import sys
for line in sys.stdin:
    for word in line.split():
        print(word, 1, sep='\\t')
`,
  'sum.py': `import itertools, sys
for word, rows in itertools.groupby(map(str.split, sys.stdin), lambda row: row[0]):
    print(word, sum(int(row[1]) for row in rows), sep='\\t')
`,
  'top.py': `import sys
for row in sorted(map(str.split, sys.stdin), key=lambda row: (-int(row[1]), row[0]))[:10]:
    print(*row, sep='\\t')
`,
};

/** Counts lines, so it is wrong after the combiner. */
const WRONG_SOLUTION = { ...SOLUTION, 'sum.py': SOLUTION['sum.py'].replace('int(row[1])', '1') };
const LINE_COUNT = 1000;
const STUDENT_COUNT = 10;
const WRONG_STUDENT_INTERVAL = 4;

const listFiles = (directory: string, files: Record<string, string>): [string, string][] =>
  Object.entries(files).map(([name, content]) => [`${directory}/${name}`, content]);

function writeLab(context: BenchmarkContext, lineCount: number): string {
  const generateText = (seed: number): string => {
    const random = seededRandom(seed);
    const generateLine = (): string =>
      Array.from({ length: 8 }, () => `w${random.below(1 + random.below(500))}`).join(' ');
    return `${Array.from({ length: lineCount }, generateLine).join('\n')}\n`;
  };
  return writeDirectory(context, [
    ['lab.yaml', LAB],
    ['visible.txt', generateText(1)],
    ['hidden.txt', generateText(2)],
    ...listFiles('solution', SOLUTION),
  ]);
}

export const pipelineRows: Row[] = [
  {
    name: 'pipeline',
    repeats: 5,
    prepare: (context) =>
      prepareScalingComparison(
        { workload: 'A pipeline lab of two stages', size: LINE_COUNT / context.shrink, unit: 'lines' },
        (lineCount) => {
          const lab = writeLab(context, lineCount);
          return createGradeCommand([join(lab, 'solution'), '--lab', lab], { pass: [1] });
        },
      ),
  },
  {
    name: 'pipeline-class',
    repeats: 1,
    prepare: (context) =>
      prepareScalingComparison(
        {
          workload: '`grade class` on a pipeline lab',
          size: STUDENT_COUNT / context.shrink,
          unit: 'students',
        },
        (count) => {
          const solutions = Array.from({ length: count }, (_, index) =>
            index % WRONG_STUDENT_INTERVAL === 0 ? WRONG_SOLUTION : SOLUTION,
          );
          const download = writeDirectory(
            context,
            solutions.flatMap((files, index) => listFiles(`sample-${index}`, files)),
          );
          return {
            argv: buildGradeArgv('class', download, '-o', 'out', '--lab', writeLab(context, LINE_COUNT)),
            exitCode: 1,
            verify(_, directory) {
              const gradebook = readFileSync(join(directory, 'out/gradebook.csv'), 'utf8');
              for (const [index, files] of solutions.entries())
                assert.ok(
                  gradebook.includes(`sample-${index},,${files === SOLUTION ? 'pass' : 'fail'},`),
                  `sample-${index} has the wrong status`,
                );
            },
          };
        },
      ),
  },
];
