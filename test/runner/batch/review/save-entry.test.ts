import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ClassDirectory } from '../../../../runner/batch/class-directory.ts';
import { EntryConflictError } from '../../../../runner/batch/review/save-entry.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { createAnswerFiles, createToyClass, readGradebook } from '../toy-lab.ts';

async function openClass(output) {
  if (!output) {
    const toyClass = createToyClass(createAnswerFiles({ a: 'wrong', b: 'wrong', '=c': 'wrong' }));
    await toyClass.run();
    output = toyClass.output;
  }
  const directory = new ClassDirectory(output);
  const { summaries } = await directory.getView();
  const save = (name, values, options = {}) => {
    const { stem, uploadHash } = summaries.find(({ student }) => [student.name, student.id].includes(name));
    return directory.saveEntry({ stem, uploadHash, values, ...options });
  };
  return { directory, save, path: join(output, 'adjustments.csv') };
}

test("keeps the file's dialect, other rows and other columns", async () => {
  const { save, path } = await openClass();
  const title = 'Lab 2\r\n\r\nID;TA;Score;Comment;Step;Late days';
  for (const encoding of ['utf8', 'utf16le']) {
    writeFileSync(path, `\ufeff${title}\r\n a ;"Kim\r\nLee";1,5\r\n;;\r\n"b";Park;2`, encoding);
    await save('a', { score: 2.5, comment: '좋음' });
    await save('=c', { score: 0.5 }, { step: 1 });
    await save('b', {});
    expect(readFileSync(path, encoding)).toBe(
      `\ufeff${title}\r\na ;"Kim\nLee";"2,5";좋음;;\r\n;;\r\nb;Park;;;;\r\n'=c;;"0,5";;1;\r\n`,
    );
  }
  writeFileSync(path, 'id,score\nb,1\n');
  await save('a', { comment: '좋음' });
  expect(readFileSync(path, 'utf8')).toBe('\ufeffid,score,comment\nb,1\na,,좋음\n');
});

test('a comment stays text in a spreadsheet, and is read back unchanged', async () => {
  const { save, path } = await openClass();
  for (const comment of ['=1+1', '- one\n- two', 'a;@b', "'=1", '7/10', '"a", b']) {
    const { summaries } = await save('a', { comment });
    expect(summaries.flatMap(({ entries }) => entries)).toEqual([{ comment }]);
    expect(readFileSync(path, 'utf8')).not.toMatch(/[,;]"?(?:[=@-]|7\/)/);
  }
  await save('a', {});
  expect(readFileSync(path, 'utf8')).toBe('\ufeffid,step,score,late_days,comment\r\n');
});

test('concurrent entries are merged, and a conflict or an invalid value changes nothing', async () => {
  const { directory, save, path } = await openClass();
  const other = await openClass(directory.path);
  await Promise.all([
    save('a', { score: 2 }, { previous: {} }),
    other.save('a', { comment: 'Seen' }, { previous: {} }),
    other.save('b', { score: 3 }),
    directory.publish(),
  ]);
  const content = readFileSync(path, 'utf8');
  expect(content.split('\r\n').slice(1, -1).sort()).toEqual(['a,,2,,Seen', 'b,,3,,']);

  await expect(save('a', { score: 1 }, { previous: {} })).rejects.toThrow(EntryConflictError);
  await expect(save('a', { score: 1 }, { uploadHash: 'earlier' })).rejects.toThrow(EntryConflictError);
  await expect(save('a', { score: 4 })).rejects.toThrow(/^score is 4, but the maximum/);
  await expect(save('a', { lateDays: NaN })).rejects.toThrow('late_days is "NaN"');
  expect(readFileSync(path, 'utf8')).toBe(content);

  writeFileSync(path, 'id,score\na,2\nb,3\n');
  expect((await directory.getView()).notes).toMatchObject([{ items: ['a: {"comment":"Seen"}'] }]);
});

test('a comment ends a review whether it is saved with the late days, before them or after them', async () => {
  const toyClass = createToyClass({ 'a.zip': 'damaged a', 'b.zip': 'damaged b', 'c.zip': 'damaged c' });
  await toyClass.run();
  const { directory, save } = await openClass(toyClass.output);
  const listReviewCounts = async () =>
    (await directory.getView()).summaries.map(({ review }) => review.length);
  await save('b', { comment: 'Seen' });
  await save('c', { lateDays: 1 });
  expect(await listReviewCounts()).toEqual([1, 0, 1]);
  for (const name of ['a', 'b', 'c']) await save(name, { lateDays: 2, comment: 'Late' });
  expect(await listReviewCounts()).toEqual([0, 0, 0]);
});

test('a class directory of release 0.1.0 takes an entry without its download', async () => {
  const root = createTempDirectory();
  await execa('python3', ['-m', 'zipfile', '-e', 'fixtures/releases/0.1.0/class.zip', root]);
  const output = join(root, 'graded');
  const readCopy = () => readFileSync(join(output, 'gradebook-canvas.csv'), 'utf8');
  const [rows, copy] = [readGradebook(output), readCopy()];
  const { directory, save } = await openClass(output);
  await save('102', { score: 25 });
  await directory.publish();
  await new ClassDirectory(output).publish();
  expect(readGradebook(output)).toMatchObject([rows[0], { ...rows[1], score: '25' }]);
  expect(readCopy()).toBe(copy);
});
