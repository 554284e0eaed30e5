import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, inject, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { createTempDirectory } from '../../support/temp-directory.ts';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

/** Opens `url`. The test fails if the page logs an error, requests another origin or file, or opens an alert. */
export async function openPage(url, options = {}) {
  const isFile = url.startsWith('file:');
  const context = await browser.newContext({ offline: isFile, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const unexpectedEvents = [];
  const allowedPrefix = isFile ? url.split('#')[0] : `${new URL(url).origin}/`;
  // Chromium logs each response with an error status, which is how the server refuses an entry.
  const isRefusal = (message) => !isFile && message.text().startsWith('Failed to load resource');
  page.on('console', (message) => isRefusal(message) || unexpectedEvents.push(message.text()));
  page.on('pageerror', (error) => unexpectedEvents.push(error.message));
  page.on(
    'request',
    (request) => request.url().startsWith(allowedPrefix) || unexpectedEvents.push(request.url()),
  );
  page.on('dialog', (dialog) => {
    if (dialog.type() !== 'beforeunload') unexpectedEvents.push(dialog.message());
    return dialog.accept();
  });
  onTestFinished(async () => {
    await context.close();
    expect(unexpectedEvents).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export function openStaticPage(options = {}, output = inject('gradedClass')) {
  return openPage(pathToFileURL(join(output, 'index.html')).href, options);
}

/** Returns a copy of the shared class that the test may change. */
export function copyGradedClass() {
  const output = createTempDirectory();
  cpSync(inject('gradedClass'), output, { recursive: true });
  return output;
}

export const getListedNames = (page) => page.locator('#students tbody bdi').allTextContents();

export const getRow = (page, name) => page.locator('#students tbody tr', { hasText: name });

export const waitForStudent = (page, name) => page.getByRole('dialog', { name }).waitFor();

export async function openStudent(page, name) {
  await getRow(page, name).click();
  await waitForStudent(page, name);
}

export async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
