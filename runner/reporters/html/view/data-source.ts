import {
  DETAIL_CHUNK_SIZE,
  type EntryRequest,
  type PageData,
  type PageStudent,
  type StudentDetail,
} from '../page-data.ts';

/** A response of `grade review` with an error status. Status 409 is a conflict with another entry. */
export class ServerError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

const readElementText = (id: string): string => document.getElementById(id)?.textContent ?? '';
const documentParsed = new Promise((resolve) => addEventListener('DOMContentLoaded', resolve));

let pageData = JSON.parse(readElementText('class')) as PageData;
/** The last request for `pageData`. These run sequentially, so that an old response cannot replace a newer one. */
let pendingRequest: Promise<unknown> = Promise.resolve();

export function getPageData(): PageData {
  return pageData;
}

export function addDataListener(listener: () => void): void {
  addEventListener('datachange', listener);
}

/** Decodes the details of `student` from index.html, or fetches them from `grade review`. */
export async function loadStudentDetail(student: PageStudent): Promise<StudentDetail> {
  if (pageData.isEditable) return requestJson(`students/${encodeURIComponent(student.stem)}`);
  await documentParsed;
  const index = pageData.students.indexOf(student);
  const base64 = readElementText(`details-${Math.floor(index / DETAIL_CHUNK_SIZE)}`);
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('deflate'));
  const details = (await new Response(stream).json()) as StudentDetail[];
  return details[index % DETAIL_CHUNK_SIZE] as StudentDetail;
}

/** Fetches the class again, to show the changes from other tabs, a spreadsheet or another run. */
export function refreshPageData(): Promise<void> {
  return requestPageData('class');
}

/** Resolves when `entry` is on disk. */
export function saveEntry(entry: EntryRequest): Promise<void> {
  const headers = { 'Content-Type': 'application/json' };
  return requestPageData('entry', { method: 'POST', headers, body: JSON.stringify(entry) });
}

/** Resolves when the gradebooks and the feedback include every saved entry. */
export function waitForPublication(signal: AbortSignal): Promise<unknown> {
  return requestJson('publication', { signal });
}

/** Appends the server's token, which is the query of the page's URL. */
export function appendToken(path: string): string {
  return pageData.isEditable ? path + location.search : path;
}

function requestPageData(path: string, init?: RequestInit): Promise<void> {
  const request = pendingRequest.then(async () => {
    const data = await requestJson<PageData>(path, init);
    if (!init && JSON.stringify(data) === JSON.stringify(pageData)) return;
    pageData = data;
    dispatchEvent(new Event('datachange'));
  });
  pendingRequest = request.catch(() => undefined);
  return request;
}

async function requestJson<Body>(path: string, init?: RequestInit): Promise<Body> {
  const response = await fetch(appendToken(path), init).catch(() => {
    throw new ServerError(
      'grade review does not respond. Start it again, and open the address that it prints.',
    );
  });
  if (!response.ok) throw new ServerError(await response.text(), response.status);
  return (await response.json()) as Body;
}
