import { expect, test } from 'vitest';
import { createReducer, openLab, WORD_COUNT, WORD_COUNT_COMMAND, WORD_MAPPER } from './labs.ts';

async function getError(options) {
  try {
    const { status, message } = await (await openLab(options))(WORD_COUNT);
    return status === 'error' ? message : status;
  } catch (error) {
    return error.message;
  }
}

test.each([
  [
    { step: { pipline: [] } },
    /lab\.yaml:11: steps\[0\]\.pipline: unknown key; expected one of title, points, pipeline,/,
  ],
  [{ step: { points: { a: 1 } } }, /lab\.yaml:5: steps\[0\]\.points: expected a number/],
  [
    { step: { compare: { order: 'sorted' } } },
    /lab\.yaml:12: steps\[0\]\.compare\.order: expected any or exact, found "sorted"/,
  ],
  [
    { step: { pipeline: [WORD_COUNT_COMMAND, 'mapred streaming -maper cat'] } },
    /lab\.yaml:8: steps\[0\]\.pipeline\[1\]: .*-maper/,
  ],
  [
    { step: { pipeline: [{ command: WORD_COUNT_COMMAND, repeat: 0 }] } },
    /lab\.yaml:8: steps\[0\]\.pipeline\[0\]\.repeat: expected a number from 1 to 100/,
  ],
  [
    { step: { inputs: [{ files: ['input/*.csv'] }] } },
    /lab\.yaml:10: steps\[0\]\.inputs\[0\]\.files\[0\]: expected a file at .*\*\.csv/,
  ],
  [
    { step: { sideFiles: { 'stop.txt': 'none.txt' } } },
    /lab\.yaml:12: steps\[0\]\.sideFiles\.stop\.txt: expected a file at/,
  ],
  [
    { step: { sideFiles: { '../stop.txt': 'input/a.txt' } } },
    /lab\.yaml:11: steps\[0\]\.sideFiles: expected a relative path/,
  ],
  [{ config: { solution: undefined } }, /lab\.yaml:1: expected the key "solution"/],
  [{ config: { solution: 'model' } }, /lab\.yaml:2: solution: expected a directory at/],
  [
    { solution: { 'map.py': WORD_MAPPER } },
    /lab\.yaml:6: steps\[0\]\.pipeline: expected its scripts in .* There is no sum\.py/,
  ],
  [
    { files: { 'input/a.txt': Buffer.from('\ufefffig\n', 'utf16le') } },
    /lab\.yaml:9: steps\[0\]\.inputs\[0\]: expected UTF-8 text/,
  ],
  [
    { step: { generator: 'echo no >&2; false' } },
    /lab\.yaml:11: steps\[0\]\.generator: expected .* to exit with 0\. no/,
  ],
  [
    { step: { validator: 'python3 none.py' } },
    /lab\.yaml:11: steps\[0\]\.validator: expected python3 none\.py to run/,
  ],
])('%j is reported with its line and key', async (options, pattern) => {
  expect(await getError(options)).toMatch(pattern);
});

test("a model solution that crashes is the lab's error, with the input and without its source", async () => {
  const message = await getError({ solution: { ...WORD_COUNT, 'map.py': 'secret_name = 1 / 0' } });
  expect(message).toMatch(
    /inputs\[0\]: the model solution fails[^]*line 1: ZeroDivisionError[^]*input\/a\.txt[^]*pear fig pear/,
  );
  expect(message).not.toContain('secret_name');
});

test("a model solution that depends on the schedule is the lab's error", async () => {
  const solution = {
    'map.py': WORD_MAPPER.replace('word, 1', 'word, len(line)'),
    'sum.py': createReducer('print(key, values[0])'),
  };
  expect(await getError({ solution })).toMatch(
    /depends on the schedule\. It prints "\w+ \d+\\t" in place of[^]*Schedule: /,
  );
});
