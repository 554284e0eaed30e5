// Distinguishes errors of the grading machine from failures of the program.
import { readFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { machineMessages } from '../../messages/machine.ts';
import { formatText } from '../../messages/message.ts';
import type { Limits } from '../sandbox.ts';
import type { Resource, RunRequest, RunResponse, SendRequest } from './server.ts';

/** Patterns on stderr that select the resources to probe. Only a failed probe is reported as a machine error. */
const SHORTAGE_PATTERNS: [Resource, RegExp][] = [
  ['processes', /can't start new thread|temporarily unavailable|Cannot fork|EAGAIN|uv_thread_create/i],
  ['memoryMb', /MemoryError|Cannot allocate memory|out of memory|memory exhausted|std::bad_alloc/i],
  ['diskMb', /No space left on device|File too large|File size limit|quota exceeded|No usable temporary/i],
  ['openFiles', /Too many open files/i],
];
const STDERR_TAIL_BYTES = 4096;

const { SIGHUP, SIGINT, SIGKILL, SIGTERM, SIGXFSZ } = constants.signals;
const EXTERNAL_SIGNALS = [SIGHUP, SIGINT, SIGKILL, SIGTERM];
/** Matches the message that Python's `subprocess` or a shell prints for a child terminated by a signal. */
const KILLED_CHILD = /died with <Signals\.SIG(KILL|TERM)|\b(Killed|Terminated)$/m;

/**
 * Runs `request`. If the response indicates resource exhaustion, probes that resource, and rejects if the probe fails.
 * Retries once if a transient shortage or an external signal may have terminated the run.
 * A failure that recurs is attributed to the program.
 */
export async function runAndVerify(sendRequest: SendRequest, request: RunRequest): Promise<RunResponse> {
  const response = await sendRequest(request);
  if (response.spawnError !== '' || response.exceededLimits.some((limit) => !limit.endsWith('Seconds')))
    return response;

  const stderrTail = response.stderr.subarray(-STDERR_TAIL_BYTES).toString();
  const timedOut = response.exceededLimits.length > 0;
  const signal = getSignalNumber(response.waitStatus);
  const wasKilled = !timedOut && (EXTERNAL_SIGNALS.includes(signal) || KILLED_CHILD.test(stderrTail));
  const resources = new Set(
    SHORTAGE_PATTERNS.filter(([, pattern]) => pattern.test(stderrTail)).map(([name]) => name),
  );
  if (response.deniedLimit !== undefined) resources.add(response.deniedLimit);
  if (signal === SIGXFSZ) resources.add('diskMb');
  if (wasKilled) resources.add('cpuSeconds');

  for (const resource of resources) await assertResourceAvailable(sendRequest, request, resource);
  if (resources.size === 0 || timedOut) return response;

  const oomKillCount = await readOomKillCount();
  const rerun = await sendRequest(request);
  const wasKilledAgain = wasKilled && rerun.waitStatus !== 0 && rerun.exceededLimits.length === 0;
  if (wasKilledAgain && (await readOomKillCount()) > oomKillCount) {
    throw new Error(
      formatText(
        machineMessages.oomKilled({ command: request.argv.join(' '), limit: request.limits.memoryMb }),
      ),
    );
  }
  return rerun;
}

/** Returns the signal that terminated the process, or that a shell reports as exit code 128 + signal. */
function getSignalNumber(waitStatus: number): number {
  return waitStatus & 0x7f || Math.max((waitStatus >> 8) - 128, 0);
}

/** Runs a probe in the sandbox. Throws if the machine cannot provide the amount of `resource` that a program may use. */
async function assertResourceAvailable(
  sendRequest: SendRequest,
  request: RunRequest,
  resource: Resource,
): Promise<void> {
  // The probe must finish even where the run had a shortened timeout.
  const limits = { ...request.limits, wallSeconds: Math.max(request.limits.wallSeconds, 10) };
  if (resource !== 'cpuSeconds') limits.cpuSeconds = limits.wallSeconds;
  const probe = await sendRequest({ ...request, limits, probe: resource, input: Buffer.alloc(0) });
  if (probe.waitStatus === 1 << 8) throw new Error(describeShortage(resource, limits, probe));
}

function describeShortage(resource: Resource, limits: Limits, { stderr, spawnError }: RunResponse): string {
  const detail = spawnError || stderr.toString();
  switch (resource) {
    case 'processes':
      return formatText(machineMessages.processShortage({ limit: limits.processes, detail }));
    case 'memoryMb':
      return formatText(machineMessages.memoryShortage({ limit: limits.memoryMb, detail }));
    case 'diskMb':
      return formatText(machineMessages.diskShortage({ limit: limits.diskMb, detail }));
    case 'cpuSeconds':
      return formatText(machineMessages.cpuShortage({ limit: limits.cpuSeconds, detail }));
    case 'openFiles':
      return formatText(machineMessages.openFileShortage({ detail }));
  }
}

/** Returns `oom_kill` from /proc/vmstat, which includes cgroup OOM kills, or 0 if the counter is unavailable. */
async function readOomKillCount(): Promise<number> {
  const vmstat = await readFile('/proc/vmstat', 'utf8').catch(() => '');
  return Number(/^oom_kill (\d+)/m.exec(vmstat)?.[1] ?? 0);
}
