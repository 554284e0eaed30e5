import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { setLanguage } from '../../../runner/messages/language.ts';
import { FORMATS, renderResult } from '../../../runner/reporters/render.ts';
import { grade, gradeJson } from '../../support/cli.ts';
import { listEnglishWords } from '../../support/english-words.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';
import { createAnswerFiles, createToyClass, readFiles } from '../batch/toy-lab.ts';

const KOREAN_LOCALE = { env: { LC_MESSAGES: 'ko_KR.UTF-8' } };

test('a Korean locale selects Korean in every format, and --lang overrides it', async () => {
  const args = [createTempDirectory({ 'reducer.py': 'print()\n' }), '--step', '2', '--no-sandbox'];
  const korean = await gradeJson(args, KOREAN_LOCALE);
  const english = await gradeJson([...args, '--lang', 'en'], KOREAN_LOCALE);
  const listVerdicts = ({ steps }) =>
    steps[0].checks.map(({ id, status, score, mistake }) => [id, status, score, mistake]);
  expect(listVerdicts(korean)).toEqual(listVerdicts(english));
  expect([korean.steps[0].title, english.steps[0].title]).toEqual(['리듀서', 'The reducer']);

  expect(listEnglishWords(english.steps[0].checks[0].message)).toContain('printed');

  setLanguage('ko');
  onTestFinished(() => setLanguage('en'));
  for (const format of FORMATS.filter((name) => name !== 'json')) {
    const output = await renderResult(korean, format, { color: false });
    const text = format === 'github' ? Buffer.from(output, 'base64').toString() + output : output;
    expect(text, format).toContain('빈 줄');
    expect(text, format).not.toMatch(/\b(Score|Step|Expected|To fix|Seed|points\.|empty line)\b/);
  }
});

test.each([
  [['--step', '9'], '9단계는 없습니다'],
  [['absent.zip'], 'absent.zip에 디렉터리나 압축 파일이 없습니다'],
  [['collect', 'absent', '-o', 'work.zip'], '디렉터리 absent가 없습니다'],
  [['fuzz', 'reducer', 'absent.py'], '스크립트 absent.py가 없습니다'],
  [['run', '--step', '1'], '1단계에는 실행할 잡이 없습니다'],
])('the usage error of %j is in Korean', async (args, expected) => {
  const { stderr, exitCode } = await grade([...args, '--lang', 'ko'], { cwd: createTempDirectory() });
  expect(stderr.replace(/\/\S*\//g, '')).toContain(expected);
  expect(exitCode).toBe(2);
});

test('a file that is not a zip is reported in Korean', async () => {
  const path = join(createTempDirectory({ 'work.zip': 'text' }), 'work.zip');
  const [{ message }] = (await gradeJson([path, '--step', '1', '--lang', 'ko'])).steps[0].checks;
  expect(message).toContain('손상되었습니다');
  expect(listEnglishWords(message)).toEqual([]);
});

test('a missing Python and an unreachable cluster are reported in Korean', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const webhdfs = `http://127.0.0.1:${server.address().port}`;
  await once(server.close(), 'close');
  const directory = createTempDirectory({ 'mapper.py': '' });
  const result = await gradeJson([directory, '--step', '1,3', '--webhdfs', webhdfs, '--lang', 'ko'], {
    env: { PATH: directory },
  });
  const [pythonMessage, clusterMessage] = result.steps.map(({ checks }) => checks[0].message);
  expect(pythonMessage).toContain('PATH에 python3이 없어서');
  expect(clusterMessage).toMatch(/연결이 거부됨.*클러스터가 켜져 있나요/);
  expect(listEnglishWords(`${pythonMessage} ${clusterMessage}`.replace(webhdfs, ''))).toEqual([]);
});

test('a class directory keeps its language until --lang changes it, which regrades', async () => {
  const { lab, output, run } = createToyClass(createAnswerFiles({ ann: 'wrong' }));
  appendFileSync(join(lab, 'lab.yaml'), 'messages: { ko: ko.yaml }\n');
  writeFileSync(join(lab, 'ko.yaml'), 'report.score: "총점 {score}/{maxScore}"\n');
  const readFeedback = () => Object.values(readFiles(join(output, 'feedback'))).join();

  await run(['--lang', 'ko']);
  const korean = readFeedback();
  expect(korean).toMatch(/1단계.*기대한 값.*총점 1\/3/s);
  expect((await run()).graded).toEqual([]);
  expect(readFeedback()).toBe(korean);
  expect((await grade(['class', '-o', output])).stderr).toBe('');
  expect(readFeedback()).toBe(korean);
  expect((await grade(['class', '-o', output, '--lang', 'en'])).stderr).toContain(
    'no results in the language "en"',
  );

  expect((await run(['--lang', 'en'])).graded).toEqual(['wrong']);
  await grade(['class', '-o', output], KOREAN_LOCALE);
  expect(readFeedback()).toContain('Score: 1/3');
  expect(readFeedback()).not.toMatch(/[가-힣]/);
});

describe("a lab's catalog", () => {
  const STEP = `import { defineMessages, defineMistakes, Failure } from 'hadoop-streaming-grader';
const messages = defineMessages('answer', { title: 'The city is right', wrong: '{city} is wrong.' });
const mistakes = defineMistakes({ guessed: { summary: 'A guess', hint: 'Compute it.' } });
export default () => [
  { id: 'right', title: messages.title(), run() { throw new Failure(messages.wrong({ city: '서울' }), { mistake: mistakes.guessed }); } },
];`;

  function gradeWithCatalog(catalog) {
    const { lab, path } = createToyClass({ 'answer.txt': '' });
    const config = readFileSync(join(lab, 'lab.yaml'), 'utf8').replace('handed-in: 1, ', '');
    writeFileSync(join(lab, 'lab.yaml'), `${config}messages: { ko: ko.yaml }\n`);
    writeFileSync(join(lab, 'step.js'), STEP);
    writeFileSync(join(lab, 'ko.yaml'), catalog);
    return gradeJson([path, '--lab', lab, '--lang', 'ko']);
  }

  test('translates its titles, messages and mistakes, and the rest stays in English', async () => {
    const result = await gradeWithCatalog(
      '\ufefftitle.The answer: 정답\r\nanswer.wrong: "{city}은(는) 틀립니다."\r\nmistake.guessed.hint: 계산하세요.\r\n',
    );
    expect(result.steps[0]).toMatchObject({
      title: '정답',
      checks: [{ title: 'The city is right', message: '서울은 틀립니다.', hint: '계산하세요.' }],
    });
  });

  test.each([
    ['answer.wrong: "{town} 틀림"', 'answer.wrong: expected a placeholder among {city}, found {town}'],
    ['mistake.guessed.hint: "{city}"', 'mistake.guessed.hint: expected no placeholder, found {city}'],
    ['report.seed: "{value}"', 'report.seed: expected a placeholder among {seed}, found {value}'],
    ['answer.wrong: [틀림]', 'answer.wrong: expected'],
  ])('with the line %s is an error of the lab', async (line, expected) => {
    const result = await gradeWithCatalog(`answer.title: 도시\n${line}\n`);
    expect(result).toMatchObject({ exitCode: 2, error: expect.stringContaining(`ko.yaml:2: ${expected}`) });
  });
});
