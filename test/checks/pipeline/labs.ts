// Small pipeline labs, each as a map from relative path to content.
import { join } from 'node:path';
import { stringify } from 'yaml';
import { loadLab } from '../../../runner/config/load-lab.ts';
import { createGradingSession } from '../../../runner/engine/session.ts';
import { openSubmission } from '../../../runner/submission/open-submission.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

/** Returns a Python reducer that runs `body` with `key` and `values` for each key. */
export const createReducer = (body) => `import itertools, sys
rows = (line.rstrip('\\n').split('\\t', 1) for line in sys.stdin)
for key, group in itertools.groupby(rows, lambda row: row[0]):
    values = [row[1] for row in group]
    ${body}
`;

export const WORD_MAPPER = `import sys
for line in sys.stdin:
    for word in line.split():
        print(word, 1, sep='\\t')
`;
export const SUM_REDUCER = createReducer("print(key, sum(map(int, values)), sep='\\t')");
export const WORD_COUNT = { 'map.py': WORD_MAPPER, 'sum.py': SUM_REDUCER };
export const WORD_COUNT_COMMAND = "mapred streaming -mapper 'python3 map.py' -reducer 'python3 sum.py'";
export const WORDS = 'pear fig pear\nfig plum\nkiwi pear fig\nlime\nplum pear\n';

export const prefixPaths = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${directory}/${name}`, content]));

/** Writes a lab of one step, by default a word count, and returns its directory. */
export function createLab({ step = {}, solution = WORD_COUNT, files = {}, config = {} } = {}) {
  const defaults = {
    title: 'Step',
    points: 10,
    pipeline: [WORD_COUNT_COMMAND],
    inputs: [{ files: ['input/*.txt'] }],
  };
  return createTempDirectory({
    'lab.yaml': stringify(
      { title: 'Sample lab', solution: 'solution', ...config, steps: [{ ...defaults, ...step }] },
      { lineWidth: 0 },
    ),
    'input/a.txt': WORDS,
    ...prefixPaths('solution', solution),
    ...files,
  });
}

/** Returns a function that grades a submission, given by its files or its path, and returns the step's check. */
export async function openLab(options) {
  const directory = createLab(options);
  const lab = await loadLab(join(directory, 'lab.yaml'));
  const session = createGradingSession({ lab, trustLevel: 'submission' });
  return async (files = join(directory, 'solution')) => {
    const submission = openSubmission(lab, {
      path: typeof files === 'string' ? files : createTempDirectory(files),
    });
    const result = await session.gradeSubmission(submission).finally(submission.close);
    return result.steps[0].checks[0];
  };
}

export const summarize = ({ status, mistake, message }) =>
  status === 'error' ? message : (mistake ?? status);
