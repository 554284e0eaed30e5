import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { resolvePackagePath } from '../../runner/utils/package-paths.ts';
import { createToyClass, readGradebook } from '../runner/batch/toy-lab.ts';
import { startReview } from '../support/review-server.ts';
import { createTempDirectory } from '../support/temp-directory.ts';
import { MARKUP } from './support/graded-class.ts';
import {
  copyGradedClass,
  getRow,
  openPage,
  openStaticPage,
  openStudent,
  pressKeys,
  waitForStudent,
} from './support/pages.ts';

async function openReview(output = copyGradedClass()) {
  const server = await startReview(output);
  const readEntries = () => parse(readFileSync(join(output, 'adjustments.csv')), { bom: true, from: 2 });
  return { ...server, output, readEntries, page: await openPage(server.url) };
}

const getField = (page, label) => page.locator('.entry').getByLabel(label, { exact: true });
const waitForMessage = (page, text) => page.locator('.message', { hasText: text }).waitFor();
const waitForGradebooks = (page) =>
  page.getByText('The gradebooks and the feedback are up to date.').waitFor();

async function saveFields(page, values, expectedMessage = /^Saved for/) {
  for (const [label, value] of Object.entries(values)) await getField(page, label).fill(value);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await waitForMessage(page, expectedMessage);
}

test('goes through the review list by keyboard, and the gradebook, the feedback and index.html follow', async () => {
  const { page, output, readEntries } = await openReview();
  const pendingRows = readGradebook(output).filter(({ review }) => review);
  const comment = `${MARKUP}\n다시 확인했습니다.`;
  await pressKeys(page, 'r');
  for (const { student } of pendingRows) {
    await waitForStudent(page, student);
    await pressKeys(page, 's', '6', '2', ',', '5', 'Escape', 'c');
    await page.keyboard.insertText(comment);
    await pressKeys(page, 'Control+Enter');
  }
  await page.locator('dialog').waitFor({ state: 'hidden' });
  expect(pendingRows.length).toBeGreaterThan(2);
  expect(readEntries()).toEqual(pendingRows.map(({ id }) => [id, '', '62.5', '', comment]));
  expect(await page.locator('#review').isVisible()).toBe(false);

  await waitForGradebooks(page);
  const row = readGradebook(output).find(({ id }) => id === '4003');
  expect(row).toMatchObject({ score: '62.5', review: '' });
  expect(readFileSync(join(output, row.feedback), 'utf8')).toContain('다시 확인했습니다.');
  for (const tab of [page, await openStaticPage({}, output)]) {
    expect(await getRow(tab, 'Sample Copy A').locator('.score').innerText()).toBe('62.5\nauto 80');
    await openStudent(tab, 'Sample Copy A');
    expect(await tab.locator('dialog > header').textContent()).toContain('62.5 / 80automatic 8017.5 lost');
    expect(await tab.getByRole('region', { name: 'Adjustments' }).textContent()).toContain(MARKUP);
    expect(await tab.locator('img').count()).toBe(0);
  }
});

test("saves, corrects and removes a step's score and late days, and refuses invalid values", async () => {
  const { page, readEntries } = await openReview();
  const getTotal = () => page.locator('dialog > header strong').textContent();
  await openStudent(page, 'Sample Right');
  await saveFields(page, { 'Late days': 'two' }, 'Late days is "two"');
  await saveFields(page, { 'Late days': '2' });
  expect(await getTotal()).toBe('64 / 80');

  await getField(page, 'Applies to').selectOption('8');
  await saveFields(page, { Score: '11' }, /Not saved.*maximum/);
  await saveFields(page, { Score: '7' });
  await saveFields(page, { Score: '6' });
  expect([await getTotal(), readEntries()]).toEqual([
    '60 / 80',
    [
      ['4006', '', '', '2', ''],
      ['4006', '8', '6', '', ''],
    ],
  ]);
  await page.getByRole('button', { name: 'Remove entry' }).click();
  await waitForMessage(page, 'Removed the entry');
  expect([await getTotal(), readEntries()]).toEqual(['64 / 80', [['4006', '', '', '2', '']]]);
  await page.getByRole('button', { name: 'Undo' }).click();
  await waitForMessage(page, /^Saved for/);
  expect(await getTotal()).toBe('60 / 80');
});

test('Enter in the search opens the first match', async () => {
  const { page } = await openReview();
  await pressKeys(page, '/', '4', '0', '0', '5', 'Enter');
  await waitForStudent(page, 'Sample Partial');
  await pressKeys(page, 's', '7', 'Enter');
  await waitForMessage(page, 'Saved for Sample Partial');
});

test('a late review needs the late days, so that a comment does not waive the penalty', async () => {
  const { run, output } = createToyClass({ 'ann_LATE_4001_9001_answer.txt': 'right' });
  await run(['--late-penalty', '10']);
  const { page } = await openReview(output);
  await pressKeys(page, 'r');
  await waitForStudent(page, 'ann');
  await saveFields(page, { Comment: 'Good' }, /Not saved.*late days are unknown/);
  await saveFields(page, { 'Late days': '2' });
  expect(await page.locator('dialog > header strong').textContent()).toBe('2.4 / 3');
});

test('the form opens on the entry that a new upload made stale, and keeps the focus on removal', async () => {
  const { run, output, path } = createToyClass({ 'ann/answer.txt': 'wrong' });
  await run();
  writeFileSync(join(output, 'adjustments.csv'), 'id,step,score\nann,1,2\n');
  await run();
  writeFileSync(join(path, 'ann/answer.txt'), 'right');
  expect((await run()).stdout).toContain('line 2 of adjustments.csv (step 1: score 2)');
  const { page } = await openReview(output);
  await pressKeys(page, 'r');
  await waitForStudent(page, 'ann');
  expect(await getField(page, 'Score').inputValue()).toBe('2');
  await page.getByRole('button', { name: 'Remove entry' }).press('Enter');
  await waitForMessage(page, 'Removed the entry');
  expect(await page.locator('.entry :focus').count()).toBe(1);
  expect(await page.locator('dialog > header strong').textContent()).toBe('3 / 3');
});

test('reviews a class directory of release 0.1.0', async () => {
  const root = createTempDirectory();
  const storedClass = resolvePackagePath('fixtures/releases/0.1.0/class.zip');
  await execa('python3', ['-m', 'zipfile', '--extract', storedClass, root]);
  const { page, output } = await openReview(join(root, 'graded'));
  await pressKeys(page, 'r');
  await waitForStudent(page, 'sampleone');
  await saveFields(page, { Score: '25' });
  await expect
    .poll(() => readGradebook(output)[0], { timeout: 20_000 })
    .toMatchObject({ score: '25', automatic_score: '30', review: '' });
});

test('a draft survives navigation, a reload and a killed server', async () => {
  const { page, stop } = await openReview();
  await openStudent(page, 'Sample Partial');
  await getField(page, 'Applies to').selectOption('2');
  await getField(page, 'Comment').fill('Half a sentence');
  await page.getByRole('button', { name: 'Next student' }).click();
  await waitForStudent(page, 'Sample Right');
  expect(await getField(page, 'Comment').inputValue()).toBe('');
  await pressKeys(page, 'Escape');
  await page.reload();
  await page.locator('.status-bar').getByRole('link', { name: 'Sample Partial' }).click();
  await waitForStudent(page, 'Sample Partial');
  expect(await getField(page, 'Applies to').inputValue()).toBe('2');

  await stop('SIGKILL');
  await saveFields(page, {}, /Not saved.*grade review does not respond/);
  expect(await getField(page, 'Comment').inputValue()).toBe('Half a sentence');
});

test('shows a conflict with another tab, and keeps a row that a spreadsheet added meanwhile', async () => {
  const { page, url, output, readEntries } = await openReview();
  const otherTab = await openPage(url);
  for (const tab of [page, otherTab]) await openStudent(tab, 'Sample Partial');
  await getField(page, 'Score').fill('70');
  writeFileSync(join(output, 'adjustments.csv'), 'id,step,score,late_days,comment\n4002,,40,,By email\n');
  await saveFields(otherTab, { Score: '75' });

  await saveFields(page, {}, /Not saved.*Now saved: score 75\./);
  expect([await getField(page, 'Score').inputValue(), readEntries()[1][2]]).toEqual(['70', '75']);
  await page.getByRole('button', { name: 'Replace it with mine' }).click();
  await waitForMessage(page, /^Saved for/);
  expect(readEntries()).toEqual([
    ['4002', '', '40', '', 'By email'],
    ['4005', '', '70', '', ''],
  ]);

  await otherTab.evaluate(() => dispatchEvent(new Event('focus')));
  await otherTab.locator('dialog > header').getByText('70 / 80').waitFor();
  expect(await getField(otherTab, 'Score').inputValue()).toBe('70');
});
