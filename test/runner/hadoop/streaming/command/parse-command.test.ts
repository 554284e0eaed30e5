import { expect, test } from 'vitest';
import { parseStreamingCommand } from '../../../../../runner/hadoop/streaming/command/parse-command.ts';

const parseOptions = (options) => parseStreamingCommand(`mapred streaming ${options}`);

test.each([
  ['LF', '\\\n  '],
  ['CRLF', '\\\r\n  '],
  ['lines that YAML has folded', '\\ '],
])("parses a handout's command with continuations of %s", (_, continuation) => {
  const lines = [
    '$ hadoop jar $HADOOP_HOME/share/hadoop/tools/lib/hadoop-streaming-*.jar ',
    '-Dmapred.reduce.tasks=5 -D mapreduce.job.name="top $USER" -files a/map.py,stop.txt#words ',
    `-mapper "python3 map.py 'a b' \\$1" -reducer 'awk -f sum.awk' -numReduceTasks 2 `,
    '-input $HOME/{a,b}.txt,c d -output out -cmdenv TOP=1=0  # a comment',
  ];
  expect(parseStreamingCommand(lines.join(continuation))).toEqual({
    inputs: ['$HOME/{a,b}.txt', 'c', 'd'],
    output: 'out',
    files: [
      { path: 'a/map.py', name: 'map.py' },
      { path: 'stop.txt', name: 'words' },
    ],
    mapper: ['python3', 'map.py', 'a b', '$1'],
    reducer: ['awk', '-f', 'sum.awk'],
    reducerCount: 2,
    settings: new Map([
      ['mapreduce.job.reduces', '2'],
      ['mapreduce.job.name', 'top $USER'],
    ]),
    environment: { TOP: '1=0' },
  });
});

test.each([
  ['-mapper cat', { reducerCount: undefined, reducer: undefined }],
  ['-mapper cat -reducer NONE -numReduceTasks 2', { reducerCount: 0, reducer: undefined }],
  ['-mapper cat -reducer org.apache.hadoop.mapred.lib.IdentityReducer', { reducer: undefined }],
  ['-mapper ./bin/map.py -file bin/map.py', { mapper: ['map.py'] }],
  ["-mapper cat -cmdenv 'A=x y B=z'", { environment: { A: 'x', B: 'z' } }],
  [
    '-D mapreduce.map.memory.mb=512 -D mapred.job.queue.name=q -D my.own=1 -mapper cat -verbose',
    { mapper: ['cat'] },
  ],
])('accepts %s', (options, expected) => {
  expect(parseOptions(options)).toMatchObject(expected);
});

test.each([
  ['-archives a.zip -mapper cat', 'The option -archives is not supported.'],
  ['-mapper cat -lazyOutput', '-lazyOutput'],
  ['-mapper cat -inputformat KeyValueTextInputFormat', '-inputformat KeyValueTextInputFormat'],
  ['-mapper cat -partitioner my.Partitioner', '-partitioner my.Partitioner'],
  ['-mapper cat -reducer aggregate', '-reducer aggregate'],
  ['-D mapred.output.compress=true -mapper cat', 'mapred.output.compress true'],
  ['-D stream.num.map.output.key.field=2 -mapper cat', 'setting stream.num.map.output.key.field is'],
  ['-D mapred.output.value.groupfn.class=X -mapper cat', 'mapred.output.value.groupfn.class'],
  ['-D mapreduce.partition.keycomparator.options=-k2,2g -mapper cat', 'but is -k2,2g'],
  ['-D novalue -mapper cat', '-D needs NAME=VALUE'],
  ['-mapper cat -D a=b', 'Put -D before -mapper'],
  ['-files a -files b -mapper cat', '-files is given more than once'],
  ['-mapper cat -numReduceTasks two', '-numReduceTasks must be an integer'],
  ['-mapper python3 map.py', 'Unexpected argument map.py'],
  ['-mapper -reducer cat', '-mapper needs a value'],
  ['-reducer cat', '-mapper is required'],
  ["-mapper 'cat", "opening '"],
  ['-mapper cat | sort', 'operator |'],
  [`-mapper "awk '{print $1}'"`, 'would expand'],
  ["-D stream.map.output.field.separator=$'\\t' -mapper cat", 'would expand'],
])('rejects %s', (options, message) => {
  expect(() => parseOptions(options)).toThrow(message);
});

test('rejects a command that is not a streaming job', () => {
  expect(() => parseStreamingCommand('hadoop jar wordcount.jar -mapper cat')).toThrow('must start with');
});

test('rejects a long word with an unclosed quote without backtracking', () => {
  expect(() => parseOptions(`-mapper ${'a$'.repeat(5000)}"${'b'.repeat(5000)}`)).toThrow('opening "');
});
