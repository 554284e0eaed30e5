import type { Result } from '../../engine/result.ts';
import { EXIT_STATUS } from '../../engine/score.ts';
import { formatText, type Text } from '../../messages/message.ts';
import { toStepListData } from '../../messages/report.ts';
import { watchMessages } from '../../messages/watch.ts';
import { runInterruptibly } from '../../utils/async.ts';
import { escapeControlCharacters } from '../../utils/text/escape.ts';
import { type WatchOptions, watchSubmission } from './watch-loop.ts';

/** Moves the cursor home and erases the screen, but not the scrollback. */
const CLEAR_SCREEN = '\x1b[H\x1b[J';

/** Runs `grade --watch` until an interrupt, and returns the exit status of the last result. */
export async function runWatch(
  options: Pick<WatchOptions, 'path' | 'sessionOptions' | 'openSubmission'>,
  reportResult: (result: Result) => Promise<number>,
): Promise<number> {
  const isInteractive = process.stdout.isTTY && process.env.TERM !== 'dumb';
  const writeStatus = (text: Text): void => void process.stderr.write(`${formatText(text)}\n`);
  const outputClosed = new AbortController();
  process.stdout.once('error', () => outputClosed.abort());
  let exitStatus = EXIT_STATUS.error;
  await runInterruptibly((interrupted) =>
    watchSubmission({
      ...options,
      signal: AbortSignal.any([interrupted, outputClosed.signal]),
      onStart: () => void (isInteractive && writeStatus(watchMessages.grading())),
      onResult: async ({ result, regradedSteps }) => {
        if (isInteractive) process.stdout.write(CLEAR_SCREEN);
        exitStatus = await reportResult(result);
        const time = new Date().toTimeString().slice(0, 8);
        if (isInteractive) writeStatus('');
        writeStatus([
          regradedSteps.length > 0
            ? watchMessages.graded({ time, ...toStepListData(regradedSteps) })
            : result.error === undefined
              ? watchMessages.unaffected({ time })
              : undefined,
          watchMessages.watching({ path: escapeControlCharacters(options.path) }),
        ]);
      },
    }),
  );
  return exitStatus;
}
