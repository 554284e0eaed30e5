import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

/** Launches the Chromium on PATH, for the browser tests and the page's benchmarks. */
export function launchChromium(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => ['chromium', 'chromium-browser'].map((name) => join(directory, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('Expected chromium on PATH (apt install chromium).');
  return chromium.launch({ executablePath });
}
