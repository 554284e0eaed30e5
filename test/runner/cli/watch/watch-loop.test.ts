import { EventEmitter, once } from 'node:events';
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchSubmission } from '../../../../runner/cli/watch/watch-loop.ts';
import { loadLab } from '../../../../runner/config/load-lab.ts';
import { openSubmission } from '../../../../runner/submission/open-submission.ts';
import { createTempDirectory } from '../../../support/temp-directory.ts';
import { listDescendants } from './processes.ts';
import { createWatchLab } from './watch-lab.ts';

const SAVE_COUNT = 1000;
/** Each save of the script starts a sandbox server, so most saves are of the text file. */
const SCRIPT_SAVE_INTERVAL = 20;
/** Large enough that retaining every version of either file exceeds the allowed growth. */
const [ANSWER_PADDING, SCRIPT_PADDING] = [10_000, 300_000].map((length) => ' '.repeat(length));
const MAX_MEMORY_GROWTH = 3 * 2 ** 20;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test(
  'a thousand saves leak no process, file descriptor, temporary file or memory',
  { timeout: 300_000 },
  async () => {
    const { labPath, workspace } = createWatchLab();
    const temporaryDirectory = createTempDirectory();
    vi.stubEnv('TMPDIR', temporaryDirectory);
    onTestFinished(() => vi.unstubAllEnvs());
    const lab = await loadLab(labPath);
    const initialProcesses = listDescendants(process.pid);
    const [controller, events] = [new AbortController(), new EventEmitter()];
    onTestFinished(() => controller.abort());
    const loop = watchSubmission({
      path: workspace,
      sessionOptions: { lab, trustLevel: 'own' },
      openSubmission: () => openSubmission(lab, { path: workspace }),
      onStart: () => undefined,
      onResult: async ({ result }) => void events.emit('result', JSON.stringify(result)),
      signal: controller.signal,
      // Every save must be found by its file system event.
      pollIntervalMs: 600_000,
    });
    await once(events, 'result');

    async function saveRange(start, end) {
      for (let index = start; index < end; index++) {
        const isScript = index % SCRIPT_SAVE_INTERVAL === 0;
        writeFileSync(
          join(workspace, '.tmp'),
          isScript ? `print(${index})${SCRIPT_PADDING}` : index + ANSWER_PADDING,
        );
        renameSync(join(workspace, '.tmp'), join(workspace, isScript ? 'script.py' : 'answer.txt'));
        while (!(await once(events, 'result'))[0].includes(`Got ${index}.`));
      }
    }
    const countResources = () => ({
      processes: listDescendants(process.pid).length,
      descriptors: readdirSync('/proc/self/fd').length,
      temporaryFiles: readdirSync(temporaryDirectory).length,
    });
    function measureMemory() {
      // The second pass frees the buffers that the first one found unreachable.
      for (let pass = 0; pass < 2; pass++) collectGarbage();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return heapUsed + arrayBuffers;
    }

    await saveRange(0, 100);
    const [resources, memory] = [countResources(), measureMemory()];
    await saveRange(100, 100 + SAVE_COUNT);
    expect(countResources()).toEqual(resources);
    expect(measureMemory() - memory).toBeLessThan(MAX_MEMORY_GROWTH);

    controller.abort();
    await loop;
    expect(listDescendants(process.pid)).toEqual(initialProcesses);
  },
);
