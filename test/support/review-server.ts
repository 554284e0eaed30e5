import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { grade } from './cli.ts';

/** Starts `grade review` on `output`, and resolves when it has printed its URL. It is killed when the test ends. */
export async function startReview(output, args = []) {
  const subprocess = grade(['review', output, ...args]);
  const stop = async (signal) => {
    subprocess.kill(signal);
    return await subprocess;
  };
  onTestFinished(() => stop('SIGKILL'));
  const [url] = await Promise.race([
    once(createInterface(subprocess.stdout), 'line'),
    subprocess.then(({ stderr }) => Promise.reject(new Error(`grade review exited: ${stderr}`))),
  ]);
  return { url, stop };
}
