import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { copyWithClusterId, readRecording } from '../../../fixtures/sample-class/recording.ts';
import { formatManifest, MANIFEST_FILE } from '../../../runner/dataset/logs-manifest.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import { grade } from '../../support/cli.ts';

export const MARKUP = '<img src=x onerror=alert(1)> & "b"';

export const CRASHING_MAPPER = `import sys
# </script><script>alert(2)</script><!-- ${MARKUP}
for line in sys.stdin:
    raise ValueError('<svg onload=alert(3)>')
`;

const MARKUP_REPORT = `# Sample report

![screenshot](data:image/png;base64,${'A'.repeat(70_000)})

**Bold** ${MARKUP}

<script>alert(4)</script>

![chart](http://127.0.0.1:9/chart.png) [link](http://127.0.0.1:9/page) [script](javascript:alert(5))

| key | count |
| --- | ----- |
| 200 | 7     |
`;

const UNUSUAL_REDUCER = `import sys


class Accumulator:
    """Sums the counts of consecutive equal keys."""

    def __init__(self, stream):
        self.stream, self.key, self.pending = stream, None, []

    def flush(self):
        if self.pending:
            self.stream.write("%s%s%d%s" % (self.key, chr(9), sum(reversed(self.pending)), chr(10)))
        del self.pending[:]

    def add_line(self, text):
        head, _, tail = text.rstrip(chr(10)).rpartition(chr(9))
        if not (head == self.key):
            self.flush()
            self.key = head
        self.pending += [int(tail) * 1 + 0]


accumulator = Accumulator(sys.stdout)
for text in iter(sys.stdin.readline, ""):
    accumulator.add_line(text)
else:
    accumulator.flush()
`;

/** Returns the files of each student, by the start of the name of their directory in a Moodle download. */
function createUploads() {
  const recording = readRecording();
  const createFiles = (cluster, changes) => [
    ...copyWithClusterId(recording, cluster),
    ...Object.entries(changes),
  ];
  const lastKeyLost = readFileSync(resolvePackagePath('fixtures/programs/reducer/wrong/last-key-lost.py'));
  return {
    [`${MARKUP}_4001`]: createFiles(1, { 'mapper.py': CRASHING_MAPPER, 'report.md': MARKUP_REPORT }),
    'Sample Broken_4002': [['submission.zip', 'not a zip']],
    'Sample Copy A_4003': createFiles(3, { 'reducer.py': UNUSUAL_REDUCER }),
    'Sample Copy B_4004': createFiles(3, {
      'reducer.py': UNUSUAL_REDUCER.replace(/([Aa])ccumulator/g, '$1dder'),
    }),
    'Sample Partial_4005': createFiles(5, { 'reducer.py': lastKeyLost }),
    'Sample Right_4006': createFiles(6, {}),
    // Per-student logs cannot be graded without the course seed.
    '샘플 학생_4007': createFiles(7, { [MANIFEST_FILE]: formatManifest({ student: '4007', sha256: {} }) }),
  };
}

/** The global setup of the browser tests. Grades one small class, and provides its directory as `gradedClass`. */
export default async function gradeSharedClass(project) {
  const root = mkdtempSync(join(tmpdir(), 'grader-test-'));
  for (const [student, files] of Object.entries(createUploads())) {
    for (const [file, content] of files) {
      const path = join(root, 'download', `${student}_assignsubmission_file`, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }
  writeFileSync(join(root, 'download', '<svg onload=alert(6)>.txt'), '');
  const output = join(root, 'graded');
  const { stdout, stderr } = await grade([
    'class',
    join(root, 'download'),
    '-o',
    output,
    '--no-sandbox',
    '--late-penalty',
    '10',
  ]);
  if (!stdout) throw new Error(`grade class failed: ${stderr}`);
  project.provide('gradedClass', output);
  return () => rmSync(root, { recursive: true, force: true });
}
