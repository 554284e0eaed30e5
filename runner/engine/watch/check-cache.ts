// Reuses the outcome of a check while everything that it read is unchanged. The engine still scores all steps together.
import { Failure, type FailureScoring } from '../../messages/failure.ts';
import { createMemo, type Memo, memoizeByKey, memoizeOnce } from '../../utils/memoize.ts';
import type { CheckContext } from '../check.ts';
import type { Plan, PlannedCheck } from '../plan.ts';
import { type Dependency, type Fingerprinter, isEvidenceDependency } from './fingerprints.ts';
import { type Effect, replayEffect, trackContext } from './track-context.ts';

/** Contains no closure and no Error: those would retain their grading, and through its groups every earlier one. */
interface Outcome {
  returned?: unknown;
  failure?: Pick<Failure, 'text' | 'details'>;
  effects: Effect[];
  /** The results of the failure's scoring functions, by their arguments. */
  scoringResults: Map<string, unknown>;
}

/** The cluster checks of a step, or its other checks. They share `once` values, so they share dependencies too. */
interface Group {
  fingerprints: Map<Dependency, Promise<string>>;
  outcomes: Map<string, Outcome>;
}

/** Marks a scoring function that a cached failure had. */
const returnUndefined = (): undefined => undefined;

export type CheckCache = Map<string, Group>;

interface Grading {
  getFingerprint: Fingerprinter;
  /** After an abort, a check may fail for that reason, so nothing more is cached. */
  signal: AbortSignal;
  /** Called if a check of `step` runs. */
  onRun: (step: number) => void;
}

/** Whether a file that a check has read differs in the submission of `getFingerprint`. Sends no request to the cluster. */
export async function hasChangedFiles(cache: CheckCache, getFingerprint: Fingerprinter): Promise<boolean> {
  const changes = [...cache.values()].map((group) => hasChanged(group, 'files', getFingerprint));
  return (await Promise.all(changes)).includes(true);
}

async function hasChanged(
  { fingerprints }: Group,
  source: 'files' | 'evidence',
  getFingerprint: Fingerprinter,
): Promise<boolean> {
  const changes = [...fingerprints]
    .filter(([dependency]) => isEvidenceDependency(dependency) === (source === 'evidence'))
    .map(async ([dependency, fingerprint]) => (await getFingerprint(dependency)) !== (await fingerprint));
  return (await Promise.all(changes)).includes(true);
}

/** Returns `plan` with checks that use and fill `cache`, for one grading. `scope` identifies the logs. */
export function applyCheckCache(plan: Plan, cache: CheckCache, scope: string, grading: Grading): Plan {
  const { getFingerprint, signal } = grading;
  const programs = new WeakSet<object>();
  const sharedValues = new Map<unknown, unknown>();
  const getGroupMemo = memoizeByKey<Group, Memo>(createMemo);
  let isScoring = false;

  const getValidGroup = memoizeByKey(async (key: string): Promise<Group> => {
    const cached = cache.get(key);
    if (
      cached &&
      !(await hasChanged(cached, 'files', getFingerprint)) &&
      !(await hasChanged(cached, 'evidence', getFingerprint))
    )
      return cached;
    signal.throwIfAborted();
    const group: Group = { fingerprints: new Map(), outcomes: new Map() };
    cache.set(key, group);
    return group;
  });

  /**
   * A value from another group would hide the reads that computed it. So groups share only a value of a program, which
   * each has read, and a function under a function, such as the lock that serializes pipeline steps.
   */
  function computeOnce<Value>(group: Group, key: unknown, compute: () => Value): Value {
    if (sharedValues.has(key)) return sharedValues.get(key) as Value;
    const value = getGroupMemo(group)(key, compute);
    if (programs.has(key as object) || (typeof key === 'function' && typeof value === 'function'))
      sharedValues.set(key, value);
    return value;
  }

  async function runCheck(
    check: PlannedCheck,
    group: Group,
    context: CheckContext,
  ): Promise<{ outcome: Outcome; scoring?: FailureScoring }> {
    let scoring: FailureScoring | undefined;
    const outcome: Outcome = { effects: [], scoringResults: new Map() };
    const tracked = trackContext(context, {
      addDependency: (dependency) => {
        if (!signal.aborted && !group.fingerprints.has(dependency))
          group.fingerprints.set(dependency, getFingerprint(dependency));
      },
      addEffect: (effect) => void (isScoring || outcome.effects.push(effect)),
    });
    try {
      outcome.returned = await check.run({
        ...tracked,
        program: async (...args) => {
          const program = await tracked.program(...args);
          programs.add(program);
          return program;
        },
        once: (key, compute) => computeOnce(group, key, compute),
      });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      scoring = error.details.scoring;
      const details = {
        ...error.details,
        scoring: scoring && {
          ...scoring,
          getCredit: scoring.getCredit && returnUndefined,
          findCause: scoring.findCause && returnUndefined,
        },
      };
      outcome.failure = { text: error.text, details };
    }
    signal.throwIfAborted();
    return { outcome, scoring };
  }

  /** `getScoring` returns functions that work in this grading. It is called only for a result that is not cached. */
  function cacheScoring(
    scoring: FailureScoring,
    results: Outcome['scoringResults'],
    getScoring: () => Promise<FailureScoring | undefined>,
  ): FailureScoring {
    async function getResult<Value>(
      key: string,
      compute: (current?: FailureScoring) => Value,
    ): Promise<Awaited<Value>> {
      isScoring = true;
      if (results.has(key)) return results.get(key) as Awaited<Value>;
      const value = await compute(await getScoring());
      signal.throwIfAborted();
      results.set(key, value);
      return value;
    }
    return {
      ...scoring,
      getCredit: scoring.getCredit && (() => getResult('', (current) => current?.getCredit?.())),
      findCause:
        scoring.findCause &&
        ((defects) => getResult(JSON.stringify([...defects]), (current) => current?.findCause?.(defects))),
    };
  }

  async function runOrReuse(step: number, check: PlannedCheck, context: CheckContext): Promise<unknown> {
    const group = await getValidGroup(JSON.stringify([scope, step, Boolean(check.cluster)]));
    const run = memoizeOnce(() => {
      grading.onRun(step);
      return runCheck(check, group, { ...context, advise: isScoring ? () => undefined : context.advise });
    });
    const cached = group.outcomes.get(check.id);
    await Promise.all(cached?.effects.map((effect) => replayEffect(effect, context)) ?? []);
    const outcome = cached ?? (await run()).outcome;
    group.outcomes.set(check.id, outcome);

    const { returned, failure, scoringResults } = outcome;
    if (!failure) return returned;
    // If a scoring result is not cached, the check runs again for its scoring functions.
    const scoring =
      failure.details.scoring &&
      cacheScoring(failure.details.scoring, scoringResults, async () => (await run()).scoring);
    throw new Failure(failure.text, { ...failure.details, scoring });
  }

  return {
    ...plan,
    steps: plan.steps.map((step) => ({
      ...step,
      checks: step.checks.map((check) => ({
        ...check,
        run: (context) => runOrReuse(step.step, check, context) as Promise<void>,
      })),
    })),
  };
}
