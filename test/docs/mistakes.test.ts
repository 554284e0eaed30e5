import { expect, test } from 'vitest';
import { counterMistakes } from '../../checks/messages/mistakes/counter.ts';
import { crashMistakes } from '../../checks/messages/mistakes/crash.ts';
import * as job from '../../checks/messages/mistakes/job.ts';
import * as json from '../../checks/messages/mistakes/json.ts';
import { mapperMistakes } from '../../checks/messages/mistakes/mapper.ts';
import { outputMistakes } from '../../checks/messages/mistakes/output.ts';
import { pipelineMistakes } from '../../checks/messages/mistakes/pipeline.ts';
import { processMistakes } from '../../checks/messages/mistakes/process.ts';
import { combinerMistakes, reducerMistakes } from '../../checks/messages/mistakes/reducer.ts';
import * as report from '../../checks/messages/mistakes/report.ts';
import { dailyMistakes, logMistakes } from '../../graders/messages/mistakes.ts';
import { fileMistakes } from '../../runner/messages/file-mistakes.ts';
import { pipelineWorkMistakes } from '../../runner/messages/pipeline-work.ts';

const SECTIONS = Object.entries({
  'Any program': [processMistakes, outputMistakes],
  Mappers: [mapperMistakes, logMistakes],
  'Partitioning by date': [dailyMistakes],
  Reducers: [reducerMistakes],
  Combiners: [combinerMistakes],
  Counters: [counterMistakes],
  'A mapper that must crash': [crashMistakes],
  Pipelines: [pipelineMistakes, pipelineWorkMistakes],
  'Jobs and their output': Object.values(job),
  'JSON files': Object.values(json),
  Reports: Object.values(report),
  'Files of a submission': [fileMistakes],
}).map(([title, tables]) => ({ title, mistakes: tables.flatMap(Object.values) }));

const INTRODUCTION = `# Named mistakes

<!-- Generated from the tables in the code. To update: npx vitest run test/docs -u -->

A failed check carries one of these ids as \`mistake\` when its cause was recognized. An id never changes.
A program's mistake is recognized by the program's behavior on the smallest failing input and on a few probes.
If no hypothesis fits, the check describes the difference and gives no name.
A check may replace the hint below with one that contains the exact option, name or path.
`;

const escapeTableCell = (text) => text.replace(/[\\|<>*_`[\]#]/g, '\\$&');

test('no two mistakes share an id', () => {
  const ids = SECTIONS.flatMap(({ mistakes }) => mistakes.map(({ id }) => id));
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

test('docs/mistakes.md lists the tables of the code', async () => {
  const sections = SECTIONS.map(({ title, mistakes }) => {
    const rows = mistakes.map(
      ({ id, summary, hint }) => `| \`${id}\` | ${escapeTableCell(summary)} | ${escapeTableCell(hint)} |\n`,
    );
    return `\n## ${title}\n\n| Id | Mistake | Hint |\n| --- | --- | --- |\n${rows.join('')}`;
  });
  await expect(INTRODUCTION + sections.join('')).toMatchFileSnapshot('../../docs/mistakes.md');
});
