import type * as FastCheck from 'fast-check';
import type { Search } from '../../runner/engine/check.ts';
import type { Program } from '../../runner/sandbox/sandbox.ts';
import { createMemo, type Memo, memoizeByKey, memoizeOnce } from '../../runner/utils/memoize.ts';
import type { Lines } from '../oracle/oracle.ts';
import { getSourceHints, type SourceHints } from './source-hints.ts';

/** Builds one input. It is called while the program runs on the previous input. */
export type InputFactory = () => Lines | Promise<Lines>;

export interface StrategyContext {
  search: Search;
  /** The program under test, for a strategy that derives inputs from it. */
  program: Program;
}

/** A source of test inputs. Runs and oracle results are shared only between identical arrays, so reuse them. */
export interface InputStrategy {
  name: string;
  /** Returns one factory per input, simplest input first. */
  listInputs: (context: StrategyContext) => readonly InputFactory[] | Promise<readonly InputFactory[]>;
}

/** Builds a fast-check arbitrary. The library is a parameter so that it is loaded only when needed. */
export type Generator<T> = (fc: typeof FastCheck) => FastCheck.Arbitrary<T>;

/** Starting the program is the main cost, so one input contains many cases. */
const CASES_PER_INPUT = 100;
/** Large and odd, so that a later batch of one seed differs from the first batch of the next seed. */
const SEED_STRIDE = 0x9e3779b1;

/** Returns a strategy whose inputs depend on neither the seed nor the program. Each of `factories` is called once. */
export function createStaticStrategy(
  name: 'fixed' | 'large',
  factories: readonly InputFactory[],
): InputStrategy {
  const memoized = factories.map((factory) => memoizeOnce(factory));
  return { name, listInputs: () => memoized };
}

/** Returns a strategy that samples `search.runs` cases from `generator`. `buildInput` turns each batch into an input. */
export function createRandomStrategy<T>(
  generator: Generator<T>,
  buildInput: (cases: T[]) => Lines,
): InputStrategy {
  const computeOnce = createMemo();
  return {
    name: 'random',
    listInputs: ({ search: { seed, runs } }) =>
      Array.from({ length: Math.ceil(runs / CASES_PER_INPUT) }, (_, batchIndex) => {
        const caseCount = Math.min(CASES_PER_INPUT, runs - batchIndex * CASES_PER_INPUT);
        const generateInput = async (): Promise<Lines> =>
          buildInput(await sampleValues(generator, (seed + batchIndex * SEED_STRIDE) | 0, caseCount));
        // Only the first batch is cached, so that memory does not grow with `runs`.
        return batchIndex === 0 ? () => computeOnce(`${seed} ${caseCount}`, generateInput) : generateInput;
      }),
  };
}

/** Returns a strategy that derives inputs from the program's source. Properties that share it share its runs. */
export function createGuidedStrategy(
  listFactories: (hints: SourceHints, search: Search) => readonly InputFactory[],
): InputStrategy {
  const getMemo = memoizeByKey<SourceHints, Memo>(createMemo);
  return {
    name: 'guided',
    listInputs: ({ program, search }) =>
      getMemo(getSourceHints(program))(`${search.seed} ${search.runs}`, () =>
        listFactories(getSourceHints(program), search).map((factory) => memoizeOnce(factory)),
      ),
  };
}

/** Returns the input factories of all `strategies`, in order. */
export async function collectInputs(
  strategies: readonly InputStrategy[],
  context: StrategyContext,
): Promise<InputFactory[]> {
  return (await Promise.all(strategies.map(async (strategy) => strategy.listInputs(context)))).flat();
}

const getArbitrary = memoizeByKey(async (generator: Generator<unknown>) =>
  generator(await import('fast-check')),
);

/** Returns `count` values of `generator`. The same `seed` always gives the same values. */
export async function sampleValues<T>(generator: Generator<T>, seed: number, count: number): Promise<T[]> {
  const [fc, arbitrary] = await Promise.all([import('fast-check'), getArbitrary(generator)]);
  return fc.sample(arbitrary, { seed, numRuns: count }) as T[];
}
