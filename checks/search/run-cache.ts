import { joinLines } from '../../runner/hadoop/streaming/records.ts';
import type { LimitOverrides, Program, RunResult } from '../../runner/sandbox/sandbox.ts';
import { createMemo, memoizeByKey } from '../../runner/utils/memoize.ts';
import { encodeLines, type Lines } from '../oracle/oracle.ts';
import { hasExceededTimeLimit } from './run-result.ts';
import type { Run } from './violation.ts';

const MAX_LINE_COUNT = 20_000;
const MAX_BYTE_COUNT = 4_000_000;

/** Whether exceeding a resource limit on `input` is a failure. On larger input it is advice. */
export function areLimitsGraded(input: Lines): boolean {
  return input.length <= MAX_LINE_COUNT && encodeLines(input).length <= MAX_BYTE_COUNT;
}

/** A fraction of the time limits that is still about 20 times what a correct program needs on the largest input. */
const PROBE_TIMEOUT_FRACTION = 1 / 8;
const SHORT_TIMEOUT_FRACTION = 1 / 40;
/** Inputs of up to this many lines are also cached by content, because the shrinker and the diagnosers rebuild them. */
const MAX_CONTENT_KEY_LINES = 12;

/** After this many timeouts, measurements fail without a run, which bounds the cost of a program that hangs. */
const MAX_MEASUREMENT_TIMEOUTS = 7;

/** Runs one student's program, and caches the results for all checks on it. The sandbox serializes the runs. */
export class ProgramRuns {
  readonly computeOnce = createMemo();
  /** The first graded run that exceeded a time limit. Graded runs that start after it get the probe timeout. */
  firstTimeout: RunResult | undefined;
  private readonly measurementTimeouts: RunResult[] = [];
  /** Returns the runs that ended within their time limits, by the byte count of their input. */
  private readonly getFinishedRuns = memoizeByKey<number, { stdin: Buffer; result: RunResult }[]>(() => []);

  constructor(readonly program: Program) {}

  /** A run that decides a verdict. It never reuses the result of a probe, but a probe may reuse its result. */
  readonly runGraded: Run = memoizeByKey((input: Lines) => {
    // A function, so that a run that is already queued sees the timeout of the run before it.
    const getOverrides = (): LimitOverrides | undefined =>
      this.firstTimeout && this.scaleTimeLimits(PROBE_TIMEOUT_FRACTION);
    const pendingResult = this.program.run(encodeLines(input), getOverrides).then((result) => {
      if (hasExceededTimeLimit(result) && areLimitsGraded(input)) this.firstTimeout ??= result;
      return this.recordRun(input, result);
    });
    void this.cacheByContent(input, () => pendingResult);
    return pendingResult;
  });

  /** A run for shrinking or diagnosis, with 1/8 of the time limits. */
  readonly runProbe: Run = memoizeByKey((input: Lines) =>
    this.cacheByContent(input, async () => {
      const result = await this.program.run(encodeLines(input), this.scaleTimeLimits(PROBE_TIMEOUT_FRACTION));
      return input.length <= MAX_CONTENT_KEY_LINES ? this.recordRun(input, result) : result;
    }),
  );

  /** A run that affects a score. It has the full time limits until the program first exceeds one, so load does not change it. */
  readonly runMeasurement: Run = memoizeByKey(async (input: Lines) => {
    const lastTimeout = this.measurementTimeouts[MAX_MEASUREMENT_TIMEOUTS - 1];
    if (lastTimeout) return lastTimeout;
    const stdin = encodeLines(input);
    const finishedRun = this.getFinishedRuns(stdin.length).find((run) => run.stdin.equals(stdin));
    if (finishedRun) return finishedRun.result;
    const hasTimedOut = this.firstTimeout !== undefined || this.measurementTimeouts.length > 0;
    const overrides = hasTimedOut ? this.scaleTimeLimits(PROBE_TIMEOUT_FRACTION) : undefined;
    const result = await this.program.run(stdin, overrides);
    if (hasExceededTimeLimit(result)) this.measurementTimeouts.push(result);
    return this.recordRun(input, result);
  });

  /** Runs `python3 -c source SCRIPT` as an uncached probe. Returns undefined if the program is not a Python script. */
  async runWithDriver(source: string, input: Lines): Promise<RunResult | undefined> {
    return this.program
      .withDriver?.(source)
      .run(encodeLines(input), this.scaleTimeLimits(PROBE_TIMEOUT_FRACTION));
  }

  /** An uncached run with the full time limits, even after `firstTimeout`. */
  readonly runWithFullTimeout: Run = (input) => this.program.run(encodeLines(input));

  /** An uncached run with 1/40 of the time limits, for an `input` that is likely to cause a timeout. */
  runWithShortTimeout(input: Buffer): Promise<RunResult> {
    return this.program.run(input, this.scaleTimeLimits(SHORT_TIMEOUT_FRACTION));
  }

  /** Makes `result` available to measurements on equal input, unless a time limit ended the run. Returns `result`. */
  private recordRun(input: Lines, result: RunResult): RunResult {
    const stdin = encodeLines(input);
    if (!hasExceededTimeLimit(result)) this.getFinishedRuns(stdin.length).push({ stdin, result });
    return result;
  }

  private cacheByContent(input: Lines, run: () => Promise<RunResult>): Promise<RunResult> {
    return input.length <= MAX_CONTENT_KEY_LINES ? this.computeOnce(joinLines(input), run) : run();
  }

  private scaleTimeLimits(fraction: number): LimitOverrides {
    const { cpuSeconds, wallSeconds } = this.program.limits;
    return { cpuSeconds: cpuSeconds * fraction, wallSeconds: wallSeconds * fraction };
  }
}
