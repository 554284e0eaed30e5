// time-page.ts open|save DIR STUDENT_COUNT: prints the seconds that the action takes in a Chromium that is already running.
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import type { Page } from 'playwright-core';
import { launchChromium } from '../test/support/chromium.ts';
import { buildGradeArgv } from './grade.ts';

const SAVE_COUNT = 3;

async function timeOpening(page: Page, directory: string): Promise<number> {
  await page.goto(pathToFileURL(join(directory, 'index.html')).href);
  // The timer fires after the frame is painted. The clock starts at the navigation.
  return page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
      ),
  );
}

/** Returns the longest of several saves. Each runs while the server still publishes the previous one. */
async function timeSaving(page: Page, directory: string): Promise<number> {
  const [node = '', ...args] = buildGradeArgv('review', directory);
  const server = execa(node, args);
  try {
    const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
    await page.goto(url);
    await page.locator('#students tbody tr').first().click();
    const field = page.locator('.entry').getByLabel('Score', { exact: true });
    const durations: number[] = [];
    for (let index = 0; index < SAVE_COUNT; index++) {
      const score = String(index + 1);
      await field.fill(score);
      const start = performance.now();
      await field.press('Enter');
      await page.waitForFunction(
        (prefix) =>
          document.querySelector('.message.pass') &&
          document.querySelector('dialog > header strong')?.textContent.startsWith(prefix),
        `${score} /`,
      );
      durations.push(performance.now() - start);
    }
    return Math.max(...durations);
  } finally {
    server.kill('SIGINT');
    await server;
  }
}

const [action, directory = '', studentCount] = process.argv.slice(2);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const milliseconds = await (action === 'save' ? timeSaving : timeOpening)(page, directory);
  await page.locator('#students output', { hasText: `${studentCount} students` }).waitFor();
  console.log(milliseconds / 1000);
} finally {
  await browser.close();
}
