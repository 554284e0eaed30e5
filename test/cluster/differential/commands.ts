// The commands that run on both sides, and the files that they use.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { groupRecords, toSortedLines } from '../../../checks/oracle/groups.ts';
import { joinLines } from '../../../runner/hadoop/streaming/records.ts';
import { resolvePackagePath } from '../../../runner/utils/package-paths.ts';
import {
  EDGE_CASE_INPUTS,
  EDGE_CASE_KEYS,
  EDGE_CASE_MAP_OUTPUT,
  EDGE_CASE_REDUCE_OUTPUT,
  EDGE_CASE_STDERR,
} from './edge-cases.ts';

const DAILY_LINES = ['2026-03-03', '2026-03-01'].flatMap((date) =>
  [...EDGE_CASE_KEYS, '', ...EDGE_CASE_KEYS].map((path) => `${date}\t${path}\t1`),
);
/** The stream that the checks send to a reducer for DAILY_LINES. */
export const DAILY_REDUCER_INPUT = toSortedLines(groupRecords(DAILY_LINES));

const NUMBERS = '10 9 -3 -20 2.5 2.25 -0.5 0 100 007 1e3 0.001 -1.75 12345678901234567890 3x'.split(' ');
const TEXT = 'the quick fox\nthe lazy dog\r\n\nthe end of the fox';

/** A task must have each of these variables on both sides or on neither. */
const VARIABLE_NAMES = [
  'mapred_(job_(id|name|queue_name)|(map|reduce)_tasks|(input|output|work_output)_dir|tip_id|task_(id|timeout))',
  'mapreduce_(job_(id|user_name|queuename|local_dir)|task_(id|attempt_id|timeout|output_dir))',
  '(mapreduce_)?map_input_(file|start|length)|job_local_dir|user_name|fs_default(FS|_name)|TMPDIR',
];

export const FILES = {
  'echo.py': readFileSync(resolvePackagePath('test/cluster/differential/echo.py')),
  'words.awk': '{ for (i = 1; i <= NF; i++) print $i "\\t1" }',
  'sum.py': readFileSync(resolvePackagePath('reference/solution/reducer.py')),
  'scripts/upper.sh': '#!/bin/sh\ntr a-z A-Z </dev/stdin\necho reporter:counter:Lab,shell,1 >/dev/stderr\n',
  'stop.txt': 'the\nof\n',
  'imports.py': 'import helper\n',
  'helper.py': 'print("imported")\n',
  'environment.sh': `wc -l; basename "$map_input_file"
    env | grep -E '^(mapred(uce)?_(task_(partition|is_?map)|job_(name|maps|reduces))|mapreduce_map_input_(start|length)|my_.*|[A-D])=' | sort
    env | cut -d = -f 1 | grep -x -E '${VARIABLE_NAMES.join('|')}' | sort`,
  none: '',
  'map.out': EDGE_CASE_MAP_OUTPUT,
  'map.err': EDGE_CASE_STDERR,
  'reduce.out': EDGE_CASE_REDUCE_OUTPUT,
  'end.out': 'a\t1\n',
  'count.err': 'reporter:counter:Lab,plain,100\n',
  ...Object.fromEntries(Object.entries(EDGE_CASE_INPUTS).map(([name, content]) => [`edge/${name}`, content])),
  'one.txt': 'line\n',
  'daily.txt': joinLines(DAILY_LINES),
  'text/a.txt': TEXT,
  'text/b.txt': 'a fox and a dog and one more fox in a file\n',
  'text/_skipped': 'skipped\n',
  'text/.hidden': 'hidden\n',
  'tree/top.txt': 'top\n',
  'tree/nested/deep.txt': 'deep\n',
  'mixed/a.gz': Buffer.concat([gzipSync(`\ufeff${TEXT}\n`), gzipSync('second member')]),
  'mixed/empty.txt': '',
  'endings.txt': 'aaaa\r\nbbbb\r\nccc\rdddddd\neeeeeeeeeeeeeeeeeeeeeeeeee\r\nf\n\ng',
  'unsorted/one.txt': 'b\t1\nf\t1\nc\t1\n',
  'unsorted/two.txt': 'd\t1\nh\t1\ni\t1\n',
  'numbers.txt': joinLines(
    ['b', 'a', 'ab'].flatMap((key) => NUMBERS.map((number) => `${key}\t${number}\tv`)),
  ),
  'dotted.txt': joinLines([
    '11.12.1.2',
    '11.14.2.3',
    '11.11.4.1',
    '11.12.5.1',
    '11.14.1.2',
    '9.100.3.7',
    '8',
  ]),
  'ties.txt': 'k\t1\tv\nk\t2\tv\nj\t1\tv\nk\t3\tv\n',
  'large.txt': 'a line that the mapper never reads\n'.repeat(60_000),
};

const PARTITIONER = '-partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner';
const COMPARATOR =
  '-D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator';
const TWO_FIELDS = '-D stream.num.map.output.key.fields=2';
const ONE_MAP = '-D mapreduce.job.maps=1';
const WORD_COUNT = "-mapper 'awk -f words.awk' -reducer 'python3 sum.py'";
const EDGE_CASE_MAPPER = "-mapper 'python3 @/echo.py hex @/map.out @/none' -input file:@/one.txt";

const sortNumbers = (options) =>
  `${TWO_FIELDS} ${COMPARATOR} -D 'mapreduce.partition.keycomparator.options=${options}' -mapper cat -reducer cat -input file:@/numbers.txt`;

/**
 * `@` is the directory of FILES, which is also the working directory. `runner` defaults to `uber`. With `keyFields`,
 * the order of one key's values is not compared. With `isFailing`, the job must fail on both sides.
 */
export const COMMANDS = {
  'word count of a directory with hidden files': {
    line: `-files words.awk,sum.py ${WORD_COUNT} -input file:@/text`,
  },
  'a combiner and three reducers': {
    line: `-files words.awk,sum.py ${WORD_COUNT} -combiner 'python3 sum.py' -numReduceTasks 3 -input file:@/text`,
    runner: 'containers',
  },
  'globs, a list and a repeated input': {
    line: `-files words.awk,sum.py ${WORD_COUNT} -input 'file:@/text/{a,c}.t?t,file:@/t[!r]*' -input file:@/one.txt`,
  },
  'recursive input': {
    line: '-D mapreduce.input.fileinputformat.input.dir.recursive=true -mapper cat -input file:@/tree',
  },
  'gzip input and an empty file': { line: "-mapper 'wc -l' -reducer cat -input file:@/mixed" },
  'the default splits of one file': { line: '-mapper cat -numReduceTasks 0 -input file:@/endings.txt' },
  'splits at every kind of line ending': {
    line: '-D mapred.map.tasks=7 -mapper cat -reducer NONE -input file:@/endings.txt',
  },
  'a minimum split size': {
    line: '-D mapreduce.job.maps=9 -D mapreduce.input.fileinputformat.split.minsize=17 -D mapreduce.job.reduces=0 -mapper cat -input file:@/endings.txt',
  },
  'the task environment': {
    line: `-D mapreduce.job.name=env -D my.own-setting=3 -files environment.sh -mapper 'sh environment.sh' -cmdenv A=1=2 -cmdenv 'B=x y C=z' -numReduceTasks 0 -input file:@/text/a.txt`,
    // An uber task has other variables.
    runner: 'containers',
  },
  "a reducer's environment": {
    line: `-D mapreduce.job.name=env -files environment.sh -mapper cat -reducer 'sh environment.sh' -input file:@/one.txt`,
    runner: 'containers',
  },
  'a side file with another name': {
    line: `-files 'stop.txt#words' -mapper "tr ' ' '\\n'" -reducer 'grep -v -w -f words' -input file:@/text`,
  },
  'a script from -file that opens /dev/stdin and /dev/stderr': {
    line: '-mapper scripts/upper.sh -file scripts/upper.sh -input file:@/text',
  },
  'a shipped directory': { line: "-files scripts -mapper 'sh scripts/upper.sh' -input file:@/one.txt" },
  'an import of another shipped file': {
    line: "-files imports.py,helper.py -mapper 'python3 imports.py' -input file:@/one.txt",
    isFailing: true,
  },
  'edge-case input, output and reporter lines': {
    line: `${ONE_MAP} -mapper 'python3 @/echo.py hex @/map.out @/map.err' -reducer 'python3 @/echo.py same @/reduce.out @/count.err' -input file:@/edge`,
    keyFields: 1,
  },
  'edge-case keys in a map-only job': {
    line: `${ONE_MAP} ${TWO_FIELDS} ${EDGE_CASE_MAPPER} -numReduceTasks 0`,
  },
  'a combiner whose output is not sorted': {
    line: `-mapper cat -combiner 'python3 @/echo.py same @/end.out @/count.err' -input file:@/unsorted`,
  },
  'a combiner that shortens a key of two fields': {
    line: `${ONE_MAP} ${TWO_FIELDS} -files sum.py -mapper cat -combiner 'python3 sum.py' -reducer 'python3 sum.py' -input file:@/daily.txt`,
  },
  'a secondary sort': { line: sortNumbers('-k1,1 -k2,2nr') },
  'a numeric sort, then a reverse sort': { line: sortNumbers('-k2,2n -k1,1r') },
  'keys that the comparator finds equal': {
    line: `${TWO_FIELDS} ${COMPARATOR} -D mapred.text.key.comparator.options=-k1,1 -mapper cat -reducer sort -input file:@/ties.txt`,
  },
  'separators of map output and key fields': {
    line: `-D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=3 -D mapreduce.map.output.key.field.separator=. ${COMPARATOR} -D 'mapreduce.partition.keycomparator.options=-k2,2nr -k3' -mapper cat -reducer cat -input file:@/dotted.txt`,
  },
  'separators of reduce input, reduce output and part files': {
    line: `${TWO_FIELDS} -D stream.reduce.input.field.separator=:: -D stream.reduce.output.field.separator=: -D stream.num.reduce.output.key.fields=2 -D mapreduce.output.textoutputformat.separator=→ -mapper cat -reducer cat -input file:@/ties.txt`,
  },
  'a space as separator, and an empty separator': {
    line: `-D 'stream.map.output.field.separator= ' -D mapreduce.output.textoutputformat.separator= -mapper cat -numReduceTasks 0 -input file:@/text/a.txt`,
  },
  'a mapper that exits with 3': { line: `-mapper "sh -c 'exit 3'" -input file:@/one.txt`, isFailing: true },
  'a script that is not shipped': { line: "-mapper 'python3 sum.py' -input file:@/one.txt", isFailing: true },
  'a reducer that fails without input': {
    line: '-mapper true -reducer false -input file:@/one.txt',
    isFailing: true,
  },
  'a mapper that leaves much input unread': {
    line: "-mapper 'head -1' -input file:@/large.txt",
    isFailing: true,
  },
  'a mapper that leaves little input unread': { line: "-mapper 'head -1' -input file:@/text" },

  'the stream that the checks send to a reducer': {
    line: `${TWO_FIELDS} -D mapreduce.partition.keypartitioner.options=-k1,1 -mapper cat -reducer 'python3 @/echo.py same @/end.out @/count.err' ${PARTITIONER} -numReduceTasks 2 -input file:@/daily.txt`,
    runner: 'local',
  },
  'edge-case keys with the default partitioner': {
    line: `${EDGE_CASE_MAPPER} -numReduceTasks 3`,
    runner: 'local',
    keyFields: 1,
  },
  ...Object.fromEntries(
    [
      'my.unused=1',
      'num.key.fields.for.partition=1',
      ...['-k1,1', '-k2', '-k1.2,1.3 -k2,2'].map(
        (options) => `mapreduce.partition.keypartitioner.options=${options}`,
      ),
    ].map((setting) => [
      `edge-case keys partitioned with ${setting}`,
      {
        line: `${TWO_FIELDS} -D '${setting}' ${EDGE_CASE_MAPPER} ${PARTITIONER} -numReduceTasks 3`,
        runner: 'local',
        keyFields: 2,
      },
    ]),
  ),
  ...Object.fromEntries(
    ['-r', '-k2n -k1,1', '-nr -k2,2 -k1.1,1.2r', '-k1.1,1.1r -k2,2 -k1,1'].map((options) => [
      `the comparator options ${options}`,
      { line: sortNumbers(options), runner: 'local' },
    ]),
  ),
};
