import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { grade } from '../../../support/cli.ts';
import { startReview } from '../../../support/review-server.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { createAnswerFiles, createToyClass, readFiles, readGradebook } from '../toy-lab.ts';

async function gradeToyClass() {
  const { run, output } = createToyClass(createAnswerFiles({ ann: 'wrong', bob: 'right', 샘플: 'wrong' }));
  await run();
  return output;
}

/** Starts the server. `send` makes a GET request, or a POST request if it has a `body`. */
async function connect(output) {
  const { url, stop } = await startReview(output);
  const { hostname, port, search } = new URL(url);
  const send = async (path, { query = search, headers, body } = {}) => {
    const method = body === undefined ? 'GET' : 'POST';
    const allHeaders = { 'Content-Type': 'application/json', ...headers };
    const outgoing = request({
      hostname,
      port,
      method,
      path: path + query,
      headers: allHeaders,
      agent: false,
    });
    const [response] = await once(outgoing.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const { students } = JSON.parse((await send('/class')).body);
  const createEntry = async (index, values, previous = {}) => {
    const { stem } = students[index];
    const { uploadHash } = JSON.parse((await send(`/students/${encodeURIComponent(stem)}`)).body);
    return JSON.stringify({ stem, uploadHash, values, previous });
  };
  return { url, port, stop, send, students, createEntry };
}

const readRows = (output) =>
  parse(readFileSync(join(output, 'adjustments.csv')), { bom: true, columns: true });

/** Makes the locks of a killed server look old, which saves the wait for their expiry. */
function expireLocks(output) {
  for (const name of ['lock', 'adjustments-lock']) {
    const path = join(output, '.grade-class', name);
    if (existsSync(path)) utimesSync(path, 0, 0);
  }
}

test('a request without the token, or with another origin or Host, reads and changes nothing', async () => {
  const output = await gradeToyClass();
  const { url, port, send, students, createEntry } = await connect(output);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}$/);
  const body = await createEntry(0, { score: 3 });
  await send('/publication');
  const filesBefore = readFiles(output);

  const { stem } = students[0];
  for (const options of [
    { query: '' },
    { query: '?token=' },
    { query: `?token=${'a'.repeat(32)}` },
    { headers: { Origin: 'http://other.example' } },
    { headers: { Origin: 'http://127.0.0.1:1' } },
    { headers: { Origin: 'null' } },
    { headers: { 'Sec-Fetch-Site': 'same-site' } },
    { headers: { Host: `other.example:${port}` } },
  ]) {
    const paths = ['/', '/class', `/students/${stem}`, `/feedback/${stem}.txt`];
    const responses = await Promise.all([
      send('/entry', { ...options, body }),
      ...paths.map((path) => send(path, options)),
    ]);
    for (const response of responses)
      expect([options, response.status, response.body]).toEqual([
        options,
        403,
        expect.not.stringMatching(/Toy lab|ann/),
      ]);
  }
  for (const path of ['/gradebook.csv', '/feedback/../gradebook.csv', '/students/%'])
    expect((await send(path)).status).toBe(404);
  expect(readFiles(output)).toEqual(filesBefore);

  const page = await send('/', { headers: { Host: `localhost:${port}` } });
  expect([page.status, page.headers['content-security-policy']]).toEqual([
    200,
    expect.stringMatching(/^default-src 'none'; script-src 'sha256-.*frame-ancestors 'none'$/),
  ]);
});

test('refuses an invalid or oversized entry, and writes nothing', async () => {
  const output = await gradeToyClass();
  const { send, createEntry } = await connect(output);
  const body = await createEntry(0, { score: 3 });
  for (const [options, status, message] of [
    [{ body: '{' }, 400, 'not valid JSON'],
    [{ body: await createEntry(0, { score: '3' }) }, 400, 'entry/values/score must be number'],
    [{ body: await createEntry(0, { score: 4 }) }, 422, 'maximum'],
    [{ body, headers: { 'Content-Type': 'text/plain' } }, 415, 'application/json'],
    [{ body, headers: { 'Transfer-Encoding': 'chunked' } }, 411, 'Content-Length'],
    [{ body, headers: { 'Content-Length': 300_000 } }, 413, 'the limit is 262144'],
  ])
    expect(await send('/entry', options)).toMatchObject({ status, body: expect.stringContaining(message) });
  expect(existsSync(join(output, 'adjustments.csv'))).toBe(false);
});

test('reports a file that it cannot replace, keeps the entry, and publishes it before it exits', async () => {
  const output = await gradeToyClass();
  const { send, createEntry, stop } = await connect(output);
  await send('/publication');
  writeFileSync(join(output, 'index.html'), 'edited');
  expect((await send('/entry', { body: await createEntry(2, { score: 2.5 }) })).status).toBe(200);
  expect(await send('/publication')).toMatchObject({
    status: 422,
    body: expect.stringContaining('index.html'),
  });

  rmSync(join(output, 'index.html'));
  expect((await stop('SIGINT')).exitCode).toBe(0);
  expect(readGradebook(output)[2]).toMatchObject({ student: '샘플', score: '2.5' });
});

test('shows the notes of a publication, such as that of an edited gradebook', async () => {
  const output = await gradeToyClass();
  writeFileSync(join(output, 'gradebook.csv'), 'edited');
  const { send } = await connect(output);
  await send('/publication');
  expect(JSON.parse((await send('/class')).body).notes).toMatchObject([
    { items: [expect.stringContaining('gradebook')] },
  ]);
});

test('SIGKILL during a series of saves loses no acknowledged entry', async () => {
  const output = await gradeToyClass();
  const savedComments = [];
  for (const [round, delayMs] of [0, 4, 15].entries()) {
    const { send, createEntry, stop } = await connect(output);
    const entry = JSON.parse(await createEntry(round, {}));
    const saveComment = (number) => {
      const previous = number > 0 ? { comment: `Comment ${number - 1}` } : {};
      return send('/entry', {
        body: JSON.stringify({ ...entry, previous, values: { comment: `Comment ${number}` } }),
      });
    };
    let savedCount = 0;
    while ((await saveComment(savedCount).catch(() => undefined))?.status === 200)
      if (savedCount++ === 0) setTimeout(() => stop('SIGKILL'), delayMs);
    expect((await stop('SIGKILL')).signal).toBe('SIGKILL');
    expireLocks(output);

    // The request that was interrupted may have been saved too.
    const comments = readRows(output).map(({ comment }) => comment);
    expect(comments.slice(0, round)).toEqual(savedComments);
    expect([`Comment ${savedCount - 1}`, `Comment ${savedCount}`]).toContain(comments[round]);
    savedComments.push(comments[round]);
  }

  const { send, students } = await connect(output);
  for (const [index, { stem }] of students.entries())
    expect((await send(`/feedback/${encodeURIComponent(stem)}.txt`)).body).toContain(savedComments[index]);
});

test('exits with status 2 for a directory without a class, and for a port in use', async () => {
  const emptyDirectory = createTempDirectory();
  expect(await grade(['review', emptyDirectory])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('grade class'),
  });
  expect(readFiles(emptyDirectory)).toEqual({});
  const output = await gradeToyClass();
  const { port } = await connect(output);
  expect(await grade(['review', output, '--port', port])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`Cannot listen on --port ${port}`),
  });
});
