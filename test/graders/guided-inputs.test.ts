// Tests, without a process, that the source of a defect leads to an input that exposes it.
import { describe, expect, test } from 'vitest';
import {
  crashesOnlyOn,
  type Lines,
  mapperProperties,
  type MapperRules,
  type Property,
} from '../../checks/index.ts';
import { collectInputs } from '../../checks/search/strategy.ts';
import { CRASH_MAPPER } from '../../graders/contracts/crash-mapper.ts';
import { DAILY_MAPPER } from '../../graders/contracts/daily-mapper.ts';
import { STATUS_MAPPER } from '../../graders/contracts/status-mapper.ts';
import { buildLogLine } from '../../graders/inputs/log-line.ts';
import { extractConstants } from '../../runner/sandbox/constants/extract.ts';
import type { Program } from '../../runner/sandbox/sandbox.ts';
import { SOLUTION } from '../support/grade-each.ts';

const SEED = 42;

/** Returns the source-guided inputs for the model solution's `file` followed by `source`. */
async function listInputs(
  properties: Property[],
  file: string,
  source: string,
  runs = 100,
): Promise<Lines[]> {
  const constants = extractConstants([file], new Map([[file, Buffer.from(`${SOLUTION[file]}\n${source}`)]]));
  const strategies = new Set(
    properties.flatMap((property) => property.strategies).filter(({ name }) => name === 'guided'),
  );
  const program = { getConstants: () => constants } as Program;
  const factories = await collectInputs([...strategies], { program, search: { seed: SEED, runs } });
  return Promise.all(factories.map(async (buildInput) => buildInput()));
}

const listMapperInputs = (rules: MapperRules, source: string, runs?: number): Promise<Lines[]> =>
  listInputs(mapperProperties(rules).all, 'mapper.py', source, runs);

describe.each([
  ['step 1', STATUS_MAPPER],
  ['step 5', DAILY_MAPPER],
])('%s', (_, rules) => {
  test.each([
    ['method == "HEAD" and status == "304"', /"HEAD .*" 304 /],
    ['method == "POST" and path.startswith("/billing/") and status == 503', /"POST \/billing\/\S* \S+" 503 /],
    ['host.startswith("172.31.") and path == "/livez"', /^172\.31\..* \/livez /],
    ['"yeti" in agent.lower() and path.endswith(".avif")', /\.avif HTTP.*" ".*yeti/],
    ['status == HTTPStatus.NOT_MODIFIED and method == "HEAD"', /"HEAD .*" 304 /],
    ['zone == "-0230]" and hour == 23', /:23:\d\d:\d\d -0230\]/],
    ['date == "2031-07-19"', /\[19\/Jul\/2031:/],
    ['"25/Dec" in stamp and method == "PUT"', /\[25\/Dec.*"PUT /],
    ['year == 2013 and month == 11 and day == 5', /\[05\/Nov\/2013:/],
    ['user == "svc_backup" and size == "0"', /^\S+ \S+ svc_backup .*" \d{3} 0(?: |$)/],
    ['int(size) == 4 * 1024 * 1024 and status == "206"', /" 206 4194304(?: |$)/],
    [String.raw`re.match(r"/v\d+/(cart|order)s/[0-9a-f]{24}$", path)`, / \/v\d+\/orders\/[0-9a-f]{24} /],
    ['key == "sessionid"', /\?\S*sessionid=/],
    ['"partner.test" in referrer and status == "302"', /" 302 \S+ "[^"]*partner\.test/],
    ['"GET /whoami " in line', /"GET \/whoami /],
    ['len(path) == 77', / \/\S{76} HTTP/],
    ['len(columns) == 17', /^(?:\S+ ){16}\S+$/],
  ])('a valid line meets %s', async (source, condition) => {
    const lines = (await listMapperInputs(rules, source)).flat();
    expect(lines.some((line) => condition.test(line) && rules.judge(line).kind === 'valid')).toBe(true);
  });

  test('every input is graded and within the limits, also for hostile constants', async () => {
    const source = String.raw`A = ["099", "+200", " #", "\x0b", "\u200b", "\u00a0", "٢٠٠", "\ud800", "a\rb", "//a", "/a;b", 63999, 65536]
B = ["(a+)+$", "${'a'.repeat(4000)}", 23_000_000, 1e300, 9999]`;
    for (const input of await listMapperInputs(rules, source)) {
      const lines = [...new Set(input)];
      expect(mapperProperties(rules).validLines.isValidInput(lines)).toBe(true);
      expect(lines.filter((line) => Buffer.byteLength(line) > 64_000 || /[^\t\P{C}]/u.test(line))).toEqual(
        [],
      );
      expect(Buffer.byteLength(input.join('\n'))).toBeLessThan(24_000_000);
    }
  });
});

test.each([
  ['line.startswith("#Software")', /^#Software/],
  ['status in ("OK", "TIMEOUT")', /" TIMEOUT /],
  ['len(columns) == 9 and method == "DELETE"', /^(?:\S+ ){5}"DELETE \S+ \S+ \d{3}$/],
  ['line[0] == "#" and "KEEP" in line', /^#.*KEEP/],
])('a broken line meets %s', async (source, condition) => {
  const lines = (await listMapperInputs(STATUS_MAPPER, source)).flat();
  expect(lines.some((line) => condition.test(line) && STATUS_MAPPER.judge(line).kind === 'broken')).toBe(
    true,
  );
});

test('only a large constant leads to a large input', async () => {
  const getMaxLineCount = async (source: string): Promise<number> =>
    Math.max(...(await listMapperInputs(STATUS_MAPPER, source)).map(({ length }) => length));
  expect(await getMaxLineCount('')).toBeLessThan(4000);
  expect(await getMaxLineCount('CAP = 30 * 1000')).toBeGreaterThan(30_000);
});

test('the inputs are deterministic, and more runs add inputs', async () => {
  const inputs = await listMapperInputs(STATUS_MAPPER, '"HEAD"');
  expect(await listMapperInputs(STATUS_MAPPER, '"HEAD"')).toEqual(inputs);
  expect((await listMapperInputs(STATUS_MAPPER, '"HEAD"', 1000)).length).toBeGreaterThan(inputs.length);
});

test.each([{ path: '/a?' }, { method: '%' }, { protocol: 'FTP' }])('step 5 does not grade %j', (fields) => {
  expect(DAILY_MAPPER.judge(buildLogLine(fields)).kind).toBe('ungraded');
});

describe('step 7', () => {
  const property = crashesOnlyOn(CRASH_MAPPER);

  test.each([
    ['method == "OPTIONS"', /"OPTIONS /],
    ['method == "POST" and status == "302"', /"POST\s.*"\s+302\s/],
    ['host.startswith("10.") and "Pingdom" in agent', /^\s*10\..*Pingdom/],
    ['user != "-" and size == "0"', /"\s+\d{3}\s+0\s/],
    ['hour < 6', /\/\d{4}:0[0-5]:/],
    ['"Dec" in stamp and zone == "-0700]"', /Dec.*-0700/],
  ])('a trigger meets %s, and every input is graded', async (source, condition) => {
    const inputs = await listInputs([property], 'crash_mapper.py', source);
    expect(inputs.every(property.isValidInput)).toBe(true);
    expect(inputs.some((input) => condition.test(input.find(CRASH_MAPPER.isTrigger) ?? ''))).toBe(true);
  });

  test('a trigger stands on both sides of a batch boundary', async () => {
    const inputs = await listInputs([property], 'crash_mapper.py', 'BATCH = 750');
    expect(inputs.map((input) => input.findIndex(CRASH_MAPPER.isTrigger))).toEqual(
      expect.arrayContaining([749, 750, 751]),
    );
  });
});
