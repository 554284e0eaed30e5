import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getErrorMessage, UsageError } from '../../utils/errors.ts';
import { ClassDirectory } from '../class-directory.ts';
import { getContentSecurityPolicy, renderEditablePage } from '../class-page.ts';
import type { ClassView } from '../class-view.ts';
import { getFeedbackPath } from '../output/file-names.ts';
import { buildPageData, buildStudentDetail } from '../page-content.ts';
import { EntryConflictError } from '../review/save-entry.ts';
import { Publisher } from './publisher.ts';
import { authorizeRequest, HttpError, readEntryRequest } from './request.ts';

export interface ReviewServer {
  /** Includes the token. */
  url: string;
  /** Stops listening, and resolves when the gradebooks include every saved entry. */
  close: () => Promise<void>;
}

type Content = { type: string; body: string | Buffer };

const toJson = (value: unknown): Content => ({ type: 'application/json', body: JSON.stringify(value) });

/** Serves the class in `path` on the loopback interface. Port 0 selects a free port. */
export async function startReviewServer(path: string, port: number): Promise<ReviewServer> {
  const directory = new ClassDirectory(path);
  const publisher = new Publisher(directory);
  const token = randomBytes(24).toString('base64url');
  const initialView = await directory.getView();

  async function loadView(pendingView = directory.getView()): Promise<ClassView> {
    const view = await pendingView;
    publisher.publishIfChanged(view);
    return { ...view, notes: [...view.notes, ...publisher.notes] };
  }

  async function handleRequest(request: IncomingMessage): Promise<Content> {
    const route = `${request.method} ${authorizeRequest(request, token)}`;
    switch (route) {
      case 'GET /':
        return { type: 'text/html', body: renderEditablePage(await loadView()) };
      case 'GET /class':
        return toJson(buildPageData(await loadView(), { isEditable: true }));
      case 'POST /entry': {
        const view = await loadView(directory.saveEntry(await readEntryRequest(request)));
        return toJson(buildPageData(view, { isEditable: true }));
      }
      case 'GET /publication':
        await publisher.waitUntilPublished();
        return toJson({});
    }
    // Only a stem of this class selects a file, never text from the request.
    const view = await directory.getView();
    for (const summary of view.summaries) {
      const stem = encodeURIComponent(summary.stem);
      if (route === `GET /students/${stem}`)
        return toJson(buildStudentDetail(view, summary, { isEditable: true }));
      if (route === `GET /${getFeedbackPath(stem)}`) {
        await publisher.waitUntilPublished();
        return { type: 'text/plain', body: await readFile(join(path, getFeedbackPath(summary.stem))) };
      }
    }
    throw new HttpError(404, 'No such student or page. Reload the class.');
  }

  const server = createServer((request, response) => {
    handleRequest(request).then(
      (content) => sendResponse(response, 200, content),
      (error: unknown) =>
        sendResponse(response, getStatus(error), { type: 'text/plain', body: getErrorMessage(error) }),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new UsageError(`Cannot listen on --port ${port}: ${getErrorMessage(error)}. Choose another port.`);
  });
  publisher.publishIfChanged(initialView);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await loadView();
      await publisher.waitUntilPublished();
    },
  };
}

function getStatus(error: unknown): number {
  if (error instanceof HttpError) return error.status;
  if (error instanceof EntryConflictError) return 409;
  return error instanceof UsageError ? 422 : 500;
}

function sendResponse(response: ServerResponse, status: number, { type, body }: Content): void {
  response.writeHead(status, {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Security-Policy': `${getContentSecurityPolicy({ isEditable: true })}; frame-ancestors 'none'`,
    'Cache-Control': 'no-store',
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
  });
  response.end(body);
}
