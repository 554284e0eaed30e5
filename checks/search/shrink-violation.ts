import type { Text } from '../../runner/messages/message.ts';
import { encodeLines, type Lines } from '../oracle/oracle.ts';
import { listLineDimensions } from './dimension.ts';
import { areLimitsGraded, type ProgramRuns } from './run-cache.ts';
import { hasExceededTimeLimit } from './run-result.ts';
import { createBudgetTracker, shrinkWithinBudget } from './shrink.ts';
import { INPUT_LIMITS } from './source-hints.ts';
import { findThreshold, type ProbeResult, type Threshold } from './threshold.ts';
import type { Run, SearchRules, Violation } from './violation.ts';

const DEFAULT_BUDGET = { attempts: 90, seconds: 6 };
const THRESHOLD_BUDGET = { attempts: 70, seconds: 6 };
const TIMEOUT_BUDGET = { attempts: 40, seconds: 5 };

/** Returns the smallest violation found within the budget, starting from `original`. It always comes from a real run. */
export async function shrinkViolation(
  original: Violation,
  rules: SearchRules,
  runs: ProgramRuns,
): Promise<Violation> {
  const test = original.failedTest ?? rules.test;
  if (!hasExceededTimeLimit(original.result)) {
    // A correct program can need more than the probe timeout on a very large input.
    const run: Run = (input) =>
      areLimitsGraded(input) ? runs.runProbe(input) : runs.runWithFullTimeout(input);
    const probeInput = async (input: Lines): Promise<ProbeResult> => {
      if (!isWithinInputLimits(input)) return 'unknown';
      const violation = await test(input, run);
      if (violation?.result.ending.kind !== 'limit') return violation ?? 'pass';
      // A probe has a shorter timeout than a graded run, so exceeding it is not a violation.
      return hasExceededTimeLimit(violation.result) || !areLimitsGraded(input) ? 'unknown' : violation;
    };
    const shrunk = await shrinkWithinBudget(original, rules, DEFAULT_BUDGET, async (input) => {
      const result = await probeInput(input);
      return typeof result === 'object' ? result : undefined;
    });
    return shrunk.result.ending.kind === 'limit' ? shrunk : localizeViolation(shrunk, rules, probeInput);
  }

  // Confirming a shrunk timeout takes the full limit again, so it is done once per program, and only for CPU time.
  const { ending } = original.result;
  if (original.result !== runs.firstTimeout || (ending.kind === 'limit' && ending.limit === 'wallSeconds'))
    return original;
  const shrunk = await shrinkWithinBudget(original, rules, TIMEOUT_BUDGET, (input) =>
    test(input, (lines) => runs.runWithShortTimeout(encodeLines(lines))),
  );
  return shrunk === original ? original : ((await test(shrunk.input, runs.runWithFullTimeout)) ?? original);
}

function isWithinInputLimits(input: Lines): boolean {
  return input.length <= INPUT_LIMITS.lineCount && encodeLines(input).length <= INPUT_LIMITS.totalBytes;
}

/** Reduces `shrunk` to the size at which it begins to fail, if it has one, and adds notes on that size and on its trigger. */
async function localizeViolation(
  shrunk: Violation,
  { isValidInput, listDimensions = listLineDimensions, describeTrigger }: SearchRules,
  probeInput: (input: Lines) => Promise<ProbeResult>,
): Promise<Violation> {
  const chargeAttempt = createBudgetTracker(THRESHOLD_BUDGET);
  const probeWithinBudget = async (input: Lines): Promise<ProbeResult> =>
    isValidInput(input) && chargeAttempt(input) ? probeInput(input) : 'unknown';
  let threshold: Threshold | undefined;
  for (const dimension of listDimensions(shrunk.input))
    threshold ??= await findThreshold(dimension, probeWithinBudget);
  const violation = threshold ? appendNote(threshold.violation, threshold.text) : shrunk;
  const trigger = await describeTrigger?.(
    violation.input,
    async (input) => (await probeWithinBudget(input)) === 'pass',
  );
  return trigger ? appendNote(violation, trigger) : violation;
}

function appendNote(violation: Violation, note: Text): Violation {
  const describe: Violation['describe'] = () => {
    const description = violation.describe();
    return { ...description, note: [description.note, note] };
  };
  return { ...violation, describe };
}
