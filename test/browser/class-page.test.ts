import { extractText } from 'unpdf';
import { expect, inject, test } from 'vitest';
import { replicateClass } from '../../fixtures/sample-class/replicate-class.ts';
import { readGradebook } from '../runner/batch/toy-lab.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { CRASHING_MAPPER, MARKUP } from './support/graded-class.ts';
import {
  getListedNames,
  getRow,
  openPage,
  openStaticPage,
  openStudent,
  pressKeys,
  waitForStudent,
} from './support/pages.ts';

const rows = readGradebook(inject('gradedClass'));
const filterNames = (predicate) => rows.filter(predicate).map(({ student }) => student);
const partial = rows.find(({ student }) => student === 'Sample Partial');

test('the charts and lists agree with the gradebook', async () => {
  const page = await openStaticPage();
  expect(await getListedNames(page)).toEqual(filterNames(() => true));
  await page.getByRole('button', { name: /^Full marks/ }).click();
  expect(await getListedNames(page)).toEqual(filterNames(({ score }) => score === '80'));
  await page.getByRole('button', { name: /The reducer 67%/ }).click();
  expect(await getListedNames(page)).toEqual(['Sample Broken', 'Sample Partial']);
  expect(await page.locator('#review bdi').allTextContents()).toEqual(filterNames(({ review }) => review));
});

test('the list shows the points lost, and why a student was not graded', async () => {
  const page = await openStaticPage();
  const lostPoints = Number((80 - partial.score).toFixed(2));
  expect(await getRow(page, 'Sample Partial').locator('.status .note').textContent()).toBe(
    `${lostPoints} lost`,
  );
  expect(await getRow(page, 'Sample Broken').textContent()).toMatch(
    /Unreadable.*submission\.zip is not a zip/,
  );
  expect(await getRow(page, '샘플').textContent()).toMatch(/Not graded.*--course-seed/);
  expect(await page.locator('main').textContent()).not.toContain('Failed');
});

test("a flag has a next step, and the student's panel has the flag and the shared code side by side", async () => {
  const page = await openStaticPage();
  const flag = 'Sample Copy A and Sample Copy B share 6 job ids';
  expect(await page.locator('#flags').innerText()).toContain(`${flag}\nAsk which of them ran the jobs.`);
  await openStudent(page, 'Sample Copy B');
  expect(await page.locator('dialog').getByRole('region', { name: 'Flags' }).textContent()).toContain(flag);
  await page.getByRole('link', { name: 'Compare reducer.py with that of Sample Copy A' }).click();
  const sides = page.locator('.side-by-side figure');
  await sides.first().waitFor();
  expect(await sides.allTextContents()).toEqual([
    expect.stringMatching(/^Sample Copy B.*class Adder/),
    expect.stringMatching(/^Sample Copy A.*class Accumulator/),
  ]);
  const [left, right] = [await sides.first().boundingBox(), await sides.last().boundingBox()];
  expect([right.y, right.x > left.x]).toEqual([left.y, true]);
});

test('a filter, a mistake and a student each have a URL, which Back, a reload and a link restore', async () => {
  const page = await openStaticPage({ viewport: { width: 1280, height: 400 } });
  await page.getByRole('button', { name: /The reducer \d+%/ }).click();
  await page.getByText('The last key is never printed').dispatchEvent('click');
  await page.locator('#mistakes').getByRole('link', { name: 'Sample Partial' }).click();
  const expectStudentAtCheck = async (tab) => {
    await waitForStudent(tab, 'Sample Partial');
    const check = tab.locator('li:focus');
    expect(await check.textContent()).toContain('last-key-lost');
    expect((await check.boundingBox()).y).toBeLessThan(200);
    expect(await tab.locator('.tabs [aria-current]').textContent()).toBe('reducer.py');
  };
  await expectStudentAtCheck(page);
  await expectStudentAtCheck(await openPage(page.url()));
  await page.reload();
  await expectStudentAtCheck(page);

  await page.goBack();
  await page.locator('dialog').waitFor({ state: 'hidden' });
  expect(await page.locator('[data-mistake][open] code').textContent()).toBe('last-key-lost');
  await page.goBack();
  expect([await page.locator('[data-mistake][open]').count(), await getListedNames(page)]).toEqual([
    0,
    ['Sample Broken', 'Sample Partial'],
  ]);
  await page.goBack();
  expect(await getListedNames(page)).toHaveLength(rows.length);

  await page.goto(`${page.url().split('#')[0]}#student=nobody&sort=-none&filter=mistake:constructor&line=%`);
  expect(await page.locator('#students output').textContent()).toBe('0 of 7 students');
});

test('the search covers names, ids, mistakes and review reasons', async () => {
  const page = await openStaticPage();
  for (const [query, expected] of [
    ['copy b 4004', ['Sample Copy B']],
    ['4003', ['Sample Copy A']],
    ['샘ㅍ', ['샘플 학생']],
    ['last-key-lost', ['Sample Partial']],
    ['last key never printed', ['Sample Partial']],
    ['shared-job', ['Sample Copy A', 'Sample Copy B']],
    ['graded on the same jobs', ['Sample Copy A', 'Sample Copy B']],
    ['unreadable', ['Sample Broken']],
  ]) {
    await page.getByRole('searchbox').fill(query);
    expect([query, await getListedNames(page)]).toEqual([query, expected]);
  }
  await page.reload();
  expect(await getListedNames(page)).toEqual(['Sample Broken']);
});

test('highlights a script, marks its crashing line, and keeps markup in names, code and reports as text', async () => {
  const page = await openStaticPage();
  await page.getByText('Files that belong to nobody').click();
  expect(await page.locator('#flags li').textContent()).toBe('<svg onload=alert(6)>.txt');
  await openStudent(page, MARKUP);
  expect(await page.locator('dialog h2').textContent()).toBe(MARKUP);
  expect(await page.locator('.line .text').allTextContents()).toEqual(CRASHING_MAPPER.trimEnd().split('\n'));
  expect(await page.locator('.hljs-keyword').allTextContents()).toEqual(['import', 'for', 'in', 'raise']);
  expect(await page.locator('.crashed').getAttribute('data-line')).toBe('4');
  expect(await page.locator('.crashed mark').textContent()).toBe('ValueError: <svg onload=alert(3)>');
  expect(await page.locator('img, svg, dialog script').count()).toBe(0);

  await page.getByRole('link', { name: 'report.md' }).click();
  const report = page.locator('.markdown');
  expect(await report.textContent()).toContain(
    `Bold ${MARKUP}<script>alert(4)</script>[Image not loaded: chart`,
  );
  expect(await report.locator('h4, strong, td').allTextContents()).toEqual([
    'Sample report',
    'Bold',
    '200',
    '7',
  ]);
  expect(await report.locator('img, script, a').count()).toBe(0);
});

test('searches, sorts, and opens students and files by keyboard alone', async () => {
  const page = await openStaticPage();
  await pressKeys(page, 'Tab', 'Enter');
  await page.keyboard.insertText('sample r');
  await pressKeys(page, 'Backspace', 'Tab', 'Tab', 'Tab', 'Enter', 'Enter');
  expect(await getListedNames(page)).toEqual([
    'Sample Copy A',
    'Sample Copy B',
    'Sample Right',
    'Sample Partial',
    'Sample Broken',
  ]);

  await pressKeys(page, ...Array(11).fill('Tab'), 'Enter');
  await waitForStudent(page, 'Sample Copy A');
  await pressKeys(page, 'ArrowLeft', 'ArrowLeft');
  await waitForStudent(page, 'Sample Partial');
  await pressKeys(page, 'f');
  await page.getByRole('region', { name: 'mapper2.py' }).waitFor();
  await pressKeys(page, 'Escape');
  await page.locator('dialog').waitFor({ state: 'hidden' });
  expect(await page.locator(':focus').textContent()).toBe('Sample Copy A');
});

test('shows ids and step scores at phone width, without overflow, and follows the color scheme', async () => {
  const page = await openStaticPage({ colorScheme: 'dark', viewport: { width: 340, height: 700 } });
  const getOverflow = (selector) =>
    page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
  const getBrightness = async () =>
    Number(/\d+/.exec(await page.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor)));
  expect(await getBrightness()).toBeLessThan(40);
  await page.emulateMedia({ colorScheme: 'light' });
  expect(await getBrightness()).toBeGreaterThan(220);

  const stepScores = [1, 2, 3, 4, 5, 6, 7, 8].map((step) => partial[`step_${step}`]);
  const cells = getRow(page, 'Sample Partial').locator('.id:visible, .points:visible');
  expect(await cells.allTextContents()).toEqual(['4005', ...stepScores]);
  expect(await getOverflow('html')).toBe(0);
  await openStudent(page, MARKUP);
  expect(await getOverflow('dialog')).toBe(0);
});

test('renders a large class in batches, but searches, opens and prints all of it', async () => {
  const output = createTempDirectory();
  await replicateClass(inject('gradedClass'), output, 220);
  const page = await openStaticPage({}, output);
  const printText = async () =>
    (await extractText(new Uint8Array(await page.pdf()))).text.join('').replace(/\s/g, '');
  expect(await getListedNames(page)).toHaveLength(100);
  const printedNames = new Set((await printText()).match(/SampleStudent\d{4}/g));
  expect(printedNames.size).toBe(220);
  expect(await getListedNames(page)).toHaveLength(100);
  await page.locator('#students .show-more').scrollIntoViewIfNeeded();
  await getRow(page, 'Sample Student 0200').waitFor();

  await page.getByRole('searchbox').fill('student 0220');
  await openStudent(page, 'Sample Student 0220');
  const checkTitles = await page.locator('.checks h3').allTextContents();
  const printed = await printText();
  for (const text of [
    ...checkTitles,
    'Sample Student 0220',
    'crash_mapper.py',
    'Access logs with Hadoop Streaming',
  ])
    expect(printed).toContain(text.replace(/\s/g, ''));
  expect(printed).not.toContain('Scoredistribution');
});
