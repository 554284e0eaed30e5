import type { Row } from '../row.ts';
import { classRow, largeClassRow, resumeRow } from './class.ts';
import { helpRow } from './help.ts';
import { collectRow, liveRow } from './live.ts';
import { logsRow, recountRow } from './logs.ts';
import { matchersRow } from './matchers.ts';
import { pageRow, saveRow } from './page.ts';
import { pipelineRows } from './pipeline.ts';
import { fuzzRow, programRows, selftestRow } from './programs.ts';
import { runRows } from './run.ts';
import { studentLogsRow } from './student-logs.ts';
import { allStepsRow, historyRow, zipRow } from './submission.ts';
import { watchRow } from './watch.ts';

export const ROWS: Row[] = [
  ...[liveRow, ...programRows, classRow, recountRow, helpRow],
  ...[
    allStepsRow,
    fuzzRow,
    collectRow,
    logsRow,
    selftestRow,
    zipRow,
    historyRow,
    largeClassRow,
    resumeRow,
    pageRow,
    saveRow,
  ],
  ...runRows,
  ...pipelineRows,
  watchRow,
  studentLogsRow,
  matchersRow,
];
