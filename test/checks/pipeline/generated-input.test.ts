import { expect, test } from 'vitest';
import { openLab, summarize, WORD_COUNT, WORD_MAPPER } from './labs.ts';

const createMapper = (condition) => ({
  ...WORD_COUNT,
  'map.py': WORD_MAPPER.replace('print(', `${condition} or print(`),
});
const LOWERCASE_ONLY = "! grep -qv '^[a-z][a-z ]*$'";

test("a generator's input decides a verdict, and gets the seed as its last argument", async () => {
  const grade = await openLab({ step: { generator: "printf 'seed %s\\n'" } });
  expect((await grade(createMapper('word.isdigit()'))).counterexample.input).toBe('seed 42\n');
});

test('a constant of the source is tried only if a validator accepts it', async () => {
  const [withValidator, withoutValidator] = [
    await openLab({ step: { validator: LOWERCASE_ONLY } }),
    await openLab(),
  ];
  expect((await withValidator(createMapper("word == 'quince'"))).counterexample.input).toMatch(
    /^[a-z ]*quince[a-z ]*\n$/,
  );
  expect(summarize(await withValidator(createMapper("word in ('Quince', 'PEAR')")))).toBe('pass');
  expect(summarize(await withoutValidator(createMapper("word == 'quince'")))).toBe('pass');
});

test('a number in the source selects the size of an input', async () => {
  const grade = await openLab({ step: { validator: LOWERCASE_ONLY } });
  const check = await grade({
    ...WORD_COUNT,
    'map.py': WORD_MAPPER.replace('sys.stdin', 'sys.stdin.readlines()[:50]'),
  });
  expect(check.counterexample.input.split('\n')).toHaveLength(51 + 1);
});

test('a program that is wrong only on a subset passes, because the subset may be illegal', async () => {
  const grade = await openLab({
    step: {
      pipeline: ["mapred streaming -mapper 'python3 map.py' -reducer 'python3 sum.py' -numReduceTasks 1"],
    },
  });
  const needsLime = WORD_COUNT['sum.py'].replace(
    'for key,',
    "rows = list(rows)\nassert ['lime', '1'] in rows\nfor key,",
  );
  expect(summarize(await grade({ ...WORD_COUNT, 'sum.py': needsLime }))).toBe('pass');
});
