// The properties of `grade fuzz`, as vitest matchers. Importing this file registers them.
import { expect } from 'vitest';
import { loadLab } from '../runner/config/load-lab.ts';
import { DEFAULT_RUNS, DEFAULT_SEED, type Role, type Search } from '../runner/engine/check.ts';
import type { Target } from '../runner/engine/fuzz/target.ts';
import { createGradingSession } from '../runner/engine/session.ts';
import { CheckWriter } from '../runner/reporters/text/check-writer.ts';

export interface MatcherOptions extends Partial<Search> {
  /** The directory or lab.yaml of the lab whose contracts apply. The default is the built-in lab. */
  lab?: string;
}

/** Asynchronous matchers. The received value is the path of a Python file, or a command as an argv array. */
export interface StreamingMatchers {
  toPassAsMapper: (options?: MatcherOptions) => Promise<void>;
  toPassAsReducer: (options?: MatcherOptions) => Promise<void>;
  toPassAsCombiner: (options?: MatcherOptions) => Promise<void>;
}

declare module 'vitest' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into vitest's own interface
  interface Matchers extends StreamingMatchers {}
}

function createMatcher(role: Role) {
  return async (target: Target, { lab, seed = DEFAULT_SEED, runs = DEFAULT_RUNS }: MatcherOptions = {}) => {
    const session = createGradingSession({ lab: await loadLab(lab), seed, trustLevel: 'own' });
    const { status, checks } = await session.fuzzProgram({ contract: role, target, runs });
    const report = new CheckWriter({ color: false }).write(checks);
    // Thrown, so that `.not` cannot turn a grader error into a pass.
    if (status === 'error') throw new Error(report);
    const pass = status === 'pass';
    return {
      pass,
      message: () =>
        `expected the program to ${pass ? 'fail' : 'pass'} as a ${role} (seed ${seed}, ${runs} runs)\n${report}`,
    };
  };
}

expect.extend({
  toPassAsMapper: createMatcher('mapper'),
  toPassAsReducer: createMatcher('reducer'),
  toPassAsCombiner: createMatcher('combiner'),
});
