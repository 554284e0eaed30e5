import { describe, expect, test } from 'vitest';
import { FORMATS, renderResult } from '../../../runner/reporters/render.ts';
import { memoizeByKey } from '../../../runner/utils/memoize.ts';
import {
  getClassroomPoints,
  readGithub,
  readGradescope,
  readJunit,
  readPrairieLearn,
} from './platform-rules.ts';
import { oversized, checkError, samples, unprintable, withCredit } from './sample-results.ts';

const READERS = {
  junit: readJunit,
  gradescope: readGradescope,
  prairielearn: readPrairieLearn,
  github: readGithub,
};

describe.each(Object.entries(READERS))('%s', (format, readDocument) => {
  const renderSample = memoizeByKey((sample) => renderResult(sample, format, { color: true }));

  test.each(Object.keys(samples))("satisfies the platform's schema and size limit: %s", async (name) => {
    const document = await renderSample(samples[name]);
    expect(() => readDocument(document)).not.toThrow();
  });

  test('oversized output drops no test and truncates no short explanation', async () => {
    const document = await renderSample(oversized);
    expect(document).toContain('Message of short');
    expect(document).toContain('Title of flood-199');
  });
});

describe('partial credit', () => {
  const renderWithCredit = (format) => renderResult(withCredit, format, { color: false });

  test.each(FORMATS.filter((format) => format !== 'json' && format !== 'short'))(
    '%s has the reasons and no review item',
    async (format) => {
      const document = await renderWithCredit(format);
      expect(document).toContain('2.2 of 4 points. It is right on the real logs.');
      expect(document).toContain('3 of 3 points. Step 1 was charged.');
      expect(document).not.toMatch(/shared-job|For staff only/);
    },
  );

  test('text has the points that each check lost', async () => {
    expect((await renderWithCredit('text')).match(/Title of .*/g)).toEqual([
      'Title of maps  (-1.8 points)',
      'Title of counts',
      'Title of settings  (-1 point)',
    ]);
  });

  test('gradescope has failed tests with points', async () => {
    expect(readGradescope(await renderWithCredit('gradescope'))).toMatchObject({
      score: 5.2,
      tests: [2.2, 3, 0].map((score) => ({ status: 'failed', score })),
    });
  });

  test('prairielearn has the fraction and the points', async () => {
    expect(readPrairieLearn(await renderWithCredit('prairielearn'))).toMatchObject({
      score: 0.65,
      tests: [2.2, 3, 0].map((points) => ({ points })),
    });
  });

  test("github's reporter adds the scores of failed tests", async () => {
    expect(getClassroomPoints(readGithub(await renderWithCredit('github')))).toBe('5.2/8');
  });

  test('junit has the points of each graded step as properties', async () => {
    const listProperties = (document) => readJunit(document).map(({ properties }) => properties);
    expect(listProperties(await renderWithCredit('junit'))[0]).toEqual({
      score: '2.2',
      maxScore: '4',
      seed: '7',
    });
    expect(listProperties(await renderResult(checkError, 'junit', { color: false }))[1]).toEqual({});
  });
});

test('json preserves the result exactly', async () => {
  expect(JSON.parse(await renderResult(unprintable, 'json', { color: true }))).toEqual(unprintable);
});
