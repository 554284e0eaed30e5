import { expect, test, vi } from 'vitest';
import { SharedValueClient, SharedValueServer } from '../../../../runner/batch/scheduler/shared-values.ts';
import { createRetryingMemo } from '../../../../runner/utils/memoize.ts';

function connectWorkers(count) {
  const memo = createRetryingMemo();
  return Array.from({ length: count }, () => {
    const server = new SharedValueServer(memo, async (response) => client.handleResponse(response));
    const client = new SharedValueClient(async (message) => server.handleMessage(message));
    return { server, computeShared: client.computeShared };
  });
}

test('one worker computes a value for all', async () => {
  const compute = vi.fn(async () => ({ lines: ['a'] }));
  const values = await Promise.all(
    connectWorkers(3).map(({ computeShared }) => computeShared('key', compute)),
  );
  expect(values).toEqual(Array(3).fill({ lines: ['a'] }));
  expect(compute).toHaveBeenCalledOnce();
});

test('another worker computes a value after the first has thrown or exited', async () => {
  const [first, second] = connectWorkers(2);
  const rejected = first.computeShared('error', () => Promise.reject(new Error('No memory.')));
  const retried = second.computeShared('error', async () => 1);
  await expect(rejected).rejects.toThrow('No memory.');
  expect(await retried).toBe(1);

  void first.computeShared('exit', () => new Promise(() => first.server.close()));
  expect(await second.computeShared('exit', async () => 2)).toBe(2);
});
