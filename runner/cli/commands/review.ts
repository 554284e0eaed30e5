import { assertClassLanguage } from '../../batch/class-language.ts';
import { startReviewServer } from '../../batch/review-server/server.ts';
import type { Language } from '../../messages/language.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'];

/** Runs `grade review` on the class in `path`, until SIGINT or SIGTERM. */
export async function run(
  path: string,
  { port = 0, lang }: { port?: number; lang?: Language },
): Promise<number> {
  assertClassLanguage(path, lang);
  const server = await startReviewServer(path, port);
  const signalReceived = waitForSignal();
  process.stderr.write('Open this address in a browser, and keep it private. Press Ctrl-C to stop.\n');
  process.stdout.write(`${server.url}\n`);
  await signalReceived;
  await server.close();
  return 0;
}

/** Resolves on the first of `SIGNALS`. A second one ends the process at once. */
async function waitForSignal(): Promise<void> {
  let listener = (): void => undefined;
  // With `once`, the cleanup handler of an atomic write would see no other listener, and end the process.
  await new Promise<void>((resolve) => {
    listener = resolve;
    for (const signal of SIGNALS) process.on(signal, listener);
  });
  for (const signal of SIGNALS) process.off(signal, listener);
}
