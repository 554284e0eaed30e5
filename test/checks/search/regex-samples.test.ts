import { expect, test } from 'vitest';
import { sampleRegex } from '../../../checks/search/regex-samples.ts';

test.each([String.raw`^/(?:api|v\d{1,2})/[b-f]+$`, String.raw`\.(png|jpe?g)`, String.raw`10\.\d+\.[^.]{2}`])(
  'the samples of %s match it',
  (pattern) => {
    const { matches } = sampleRegex(pattern);
    expect(matches.length).toBeGreaterThan(2);
    expect(matches.filter((text) => !new RegExp(`^(?:${pattern})$`).test(text))).toEqual([]);
  },
);

test('near misses are just outside each class and each bound', () => {
  const { nearMisses, bounds } = sampleRegex('[b-f]{2,3}');
  expect(nearMisses).toEqual(expect.arrayContaining(['f', 'ffff', 'fa', 'fg']));
  expect(bounds).toEqual([2, 3]);
});

test('understands named groups and verbose patterns', () => {
  expect(sampleRegex('(?P<method>GET|HEAD)  # the method\n \\s /').matches).toContain('HEAD /');
});

test.each([
  '(a+)+$',
  '((a{999}){999}){999}',
  'a{99999999999}',
  '('.repeat(4000),
  '[z-a]',
  '[',
  '(){9999999999}',
])('hostile pattern %# gives bounded samples', (pattern) => {
  const { matches, nearMisses } = sampleRegex(pattern);
  expect([...matches, ...nearMisses].join('').length).toBeLessThan(30_000);
});
