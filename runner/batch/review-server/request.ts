import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { Ajv } from 'ajv';
import type { EntryRequest } from '../../reporters/html/page-data.ts';
import { memoizeOnce } from '../../utils/memoize.ts';

const MAX_BODY_BYTES = 256 * 1024;

export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Returns the path of `request`. Throws status 403 unless it has `token`, a loopback Host header and no other origin. */
export function authorizeRequest({ headers, socket, url = '' }: IncomingMessage, token: string): string {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  // A page on another domain could otherwise resolve its own name to 127.0.0.1.
  if (host !== `127.0.0.1:${socket.localPort}` && host !== `localhost:${socket.localPort}`)
    throw new HttpError(403, `Expected the Host header 127.0.0.1:${socket.localPort}.`);
  if (origin !== `http://${host}` || (site !== 'none' && site !== 'same-origin'))
    throw new HttpError(
      403,
      'Requests from another origin are refused. Paste the address into the address bar.',
    );

  const [path = '', query] = url.split('?');
  const [actual, expected] = [Buffer.from(new URLSearchParams(query).get('token') ?? ''), Buffer.from(token)];
  if (actual.length !== expected.length || !timingSafeEqual(actual, expected))
    throw new HttpError(
      403,
      'The token is missing or out of date. Open the address that grade review printed.',
    );
  return path;
}

const VALUES_SCHEMA = {
  type: 'object',
  properties: {
    score: { type: 'number', minimum: 0 },
    lateDays: { type: 'number', minimum: 0 },
    comment: { type: 'string' },
  },
  additionalProperties: false,
};

const getEntryValidator = memoizeOnce(() =>
  new Ajv().compile<EntryRequest>({
    type: 'object',
    properties: {
      stem: { type: 'string' },
      uploadHash: { type: 'string' },
      step: { type: 'integer', minimum: 1 },
      values: VALUES_SCHEMA,
      previous: VALUES_SCHEMA,
    },
    required: ['stem', 'uploadHash', 'values', 'previous'],
    additionalProperties: false,
  }),
);

export async function readEntryRequest(request: IncomingMessage): Promise<EntryRequest> {
  const { 'content-type': type, 'content-length': length } = request.headers;
  if (type !== 'application/json') throw new HttpError(415, 'Expected the Content-Type application/json.');
  // Node reads no more than Content-Length, so this bounds the body.
  if (length === undefined) throw new HttpError(411, 'Expected a Content-Length header.');
  if (Number(length) > MAX_BODY_BYTES)
    throw new HttpError(413, `The entry has ${length} bytes, but the limit is ${MAX_BODY_BYTES}.`);
  const body = await json(request).catch(() => {
    throw new HttpError(400, 'The body is not valid JSON.');
  });
  const validate = getEntryValidator();
  if (validate(body)) return body;
  const { instancePath, message } = validate.errors?.[0] ?? {};
  throw new HttpError(400, `Invalid body: entry${instancePath} ${message}.`);
}
