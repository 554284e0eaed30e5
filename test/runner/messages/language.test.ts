import { afterEach, expect, test } from 'vitest';
import { addLabTranslations, detectLanguage, setLanguage } from '../../../runner/messages/language.ts';
import { defineMessages, formatText } from '../../../runner/messages/message.ts';
import { wrapText } from '../../../runner/reporters/text/style.ts';
import { selectParticle } from '../../../runner/utils/text/korean-particles.ts';
import { getDisplayWidth, padToWidth, takeColumns } from '../../../runner/utils/text/width.ts';

afterEach(() => setLanguage('en'));

test.each([
  [{ LANG: 'ko_KR.UTF-8' }, 'ko'],
  [{ LANG: 'en_US.UTF-8', LC_MESSAGES: 'ko_KR' }, 'ko'],
  [{ LANG: 'ko_KR.UTF-8', LC_ALL: 'C' }, 'en'],
  [{ LANG: 'ko', LC_ALL: '' }, 'ko'],
  [{ LANG: 'kok_IN' }, 'en'],
  [{}, 'en'],
])('the locale %j selects %s', (environment, language) => {
  expect(detectLanguage(environment)).toBe(language);
});

test.each([
  ['은(는)', 'mapper.py는 shuffle.json은 report.md는 crash.txt는 매퍼는 출력은 cat은 status_comb는'],
  ['이(가)', '0이 1이 2가 3이 4가 5가 6이 7이 8이 9가 10이 5,940이 1000000000000가'],
  ['을(를)', 'hdp-status를 hdp-crash를 Lab을 part-00000을 input을 줄을'],
  ['(으)로', '1로 3으로 2로 200으로 파일로 file로 /event/spring으로 /user/root/streaming/in으로'],
])('%s follows the last sound of the word', (notation, examples) => {
  for (const example of examples.split(' ')) {
    const [, word, particle] = /^(.+?)(으로|[은는이가을를로])$/.exec(example);
    expect(word + selectParticle(word, notation)).toBe(word + particle);
  }
});

test('a translation replaces the template, and a particle in a value is not changed', () => {
  const messages = defineMessages('sample', { missing: '"{file}" has no {name}.' });
  const message = messages.missing({ file: 'shuffle.json', name: '{file}은(는) key' });
  expect(formatText(message)).toBe('"shuffle.json" has no {file}은(는) key.');
  addLabTranslations({ 'sample.missing': '"{file}"은(는) {name}이(가) 없습니다.' });
  expect(formatText(message)).toBe('"shuffle.json"은 {file}은(는) key가 없습니다.');
});

test('padding and wrapping count terminal columns', () => {
  expect(getDisplayWidth('입력 a'.normalize('NFD'))).toBe(6);
  expect(padToWidth('입력', 6)).toBe('입력  ');
  expect(takeColumns('a입력', 4)).toBe('a입');
  expect(wrapText('마지막 키를 출력하지 않습니다', 12)).toEqual(['마지막 키를', '출력하지', '않습니다']);
});
