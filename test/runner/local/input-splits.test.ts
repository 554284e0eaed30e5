import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseStreamingArguments } from '../../../runner/hadoop/streaming/command/parse-command.ts';
import { listInputFiles } from '../../../runner/local/input-files.ts';
import { computeInputSplits } from '../../../runner/local/input-splits.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

/** Returns the text of each split of a file, in the order of the file. */
async function readSplits(name, content, mapCount = 2) {
  const job = parseStreamingArguments([`-Dmapreduce.job.maps=${mapCount}`, '-mapper', 'cat']);
  const splits = computeInputSplits([join(createTempDirectory({ [name]: content }), name)], job);
  const texts = [];
  for (const split of splits.toSorted((left, right) => left.start - right.start)) {
    const chunks = [];
    for await (const chunk of split.content) chunks.push(chunk);
    texts.push(Buffer.concat(chunks).toString());
  }
  return texts;
}

test('every line is in exactly one split, wherever the boundaries are', async () => {
  for (let mapCount = 1; mapCount <= 24; mapCount++) {
    const splits = await readSplits('a.txt', '\ufeffa\r\nbb\r\r\nc\n\n\ufeffd\re', mapCount);
    expect(splits.join('')).toBe('a\nbb\n\nc\n\n\ufeffd\ne\n');
  }
});

test('a line that starts at a boundary belongs to the split before it', async () => {
  expect(await readSplits('a.txt', 'a\nb\nc\nd\n')).toEqual(['a\nb\nc\n', 'd\n']);
});

test('a gzip file is one split, and an empty file is an empty split', async () => {
  expect(await readSplits('a.gz', gzipSync('a\r\nb'))).toEqual(['a\nb\n']);
  expect(await readSplits('a.txt', '')).toEqual(['']);
});

test.each([
  ['a.gz', gzipSync('a\nb\n').subarray(0, 15), 'is damaged'],
  ['a.bz2', 'BZh', 'is not supported'],
])('rejects the unreadable input %s', async (name, content, message) => {
  await expect(readSplits(name, content)).rejects.toThrow(message);
});

async function listFiles(input, ...options) {
  const names = ['in/b.log', 'in/a.log', 'in/_SUCCESS', 'in/.crc', 'tree/x/y.log', 'copy (1)/c.log'];
  const directory = createTempDirectory(Object.fromEntries(names.map((name) => [name, ''])));
  const job = parseStreamingArguments([
    ...options,
    '-mapper',
    'cat',
    '-input',
    `file://${directory}/${input}`,
  ]);
  return (await listInputFiles(job)).map((path) => relative(directory, path));
}

test.each([
  [['in'], ['in/a.log', 'in/b.log']],
  [['in/*'], ['in/a.log', 'in/b.log']],
  [['i?/[!a].{log,txt}'], ['in/b.log']],
  [['copy (1)/*.log'], ['copy (1)/c.log']],
  [['tree', '-Dmapred.input.dir.recursive=true'], ['tree/x/y.log']],
])('the input %j lists %j', async (args, expected) => {
  expect(await listFiles(...args)).toEqual(expected);
});

test.each([
  ['tree', 'is a directory inside'],
  ['in/*.txt', 'matches no file'],
  ['in/_SUCCESS', 'matches no file'],
])('rejects the input %s', async (input, message) => {
  await expect(listFiles(input)).rejects.toThrow(message);
});
