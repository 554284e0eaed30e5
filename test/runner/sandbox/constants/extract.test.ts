import { expect, test } from 'vitest';
import { selectRuntime } from '../../../../runner/sandbox/runtimes/registry.ts';
import type { ProgramConstants } from '../../../../runner/sandbox/runtimes/runtime.ts';

function extract(sources: Record<string, string>, argv = ['python3', 'a.py']): ProgramConstants {
  const files = new Map(Object.entries(sources).map(([path, text]) => [path, Buffer.from(text)]));
  return selectRuntime(argv, files).extractConstants(argv, files);
}

test('reads strings and bytes, but not comments or docstrings', () => {
  const source = `"""Summary."""\n# it's "unused"\nif a in ("HEAD", b'\\xc3\\xa9', '\\u00e0', r"\\d#"):\n    pass`;
  expect(extract({ 'a.py': source }).strings).toEqual(['HEAD', 'é', 'à', '\\d#']);
});

test('folds arithmetic, variables, templates and adjacent strings', () => {
  const source = `KB = 1_024\nA = 64 * KB\nB = (1 << 16) - 1\nC = 10**6 + 2 * 3\nP = "/a"\nQ = P + "/b"\nR = (f"{Q}/c"\n "/d")`;
  const { strings, numbers } = extract({ 'a.py': source });
  expect(numbers).toEqual(expect.arrayContaining([65_536, 65_535, 1_000_006]));
  expect(strings).toContain('/a/b/c/d');
});

test('follows imports, also cyclic ones, and ignores other files', () => {
  const sources = {
    'a.py': 'import b',
    'b.py': 'import a\nfrom package.c import X\nY = "b"',
    'package/c.py': 'X = "c"',
    'unused.py': 'Z = "unused"',
  };
  expect(extract(sources).strings).toEqual(['b', 'c']);
});

test('a fixed-width container implies its limits', () => {
  expect(extract({ 'a.py': 'from array import array' }).numbers).toContain(65_536);
});

test.each([
  [['node', 'a.js'], { 'a.js': `// it's\nif (/^\\/api/.test(a) && n > 0x100 / 2) skip("HEAD");` }],
  [['sh', '-c', 'node a.js | cat'], { 'a.js': 'skip("HEAD", /^\\/api/, 128)' }],
  [['awk', '$6 == "HEAD" && $7 ~ /^\\/api/ && NR > 128'], {}],
])('reads the literals of %j', (argv, sources) => {
  const { strings, numbers } = extract(sources, argv);
  expect(strings).toEqual(expect.arrayContaining(['HEAD', '^\\/api']));
  expect(numbers).toContain(128);
});

test.each([
  ['100,000 constants', Array.from({ length: 100_000 }, (_, index) => `"${index}",${index}`).join()],
  ['an unterminated string', `"""${'\\a'.repeat(500_000)}`],
  ['deep nesting', '(1+'.repeat(200_000)],
  ['exponential strings', `a = "x"\n${'a = a + a\na = f"{a}{a}"\n'.repeat(1000)}`],
  ['huge numbers', 'a = 9**9**9**9 + (1 << 10**12) + 1 // 0 + 0x_'],
  ['an invalid escape', 'a = "\\UFFFFFFFF\\777\\x"'],
  ['binary data', '\0\x01"a"'],
])('%s gives a bounded result', (_, source) => {
  const { strings, numbers } = extract({ 'a.py': source });
  expect(Math.max(strings.length, numbers.length)).toBeLessThanOrEqual(2000);
  expect(strings.every(({ length }) => length <= 4096) && numbers.every(Number.isFinite)).toBe(true);
});
