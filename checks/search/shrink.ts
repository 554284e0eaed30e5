import { loadCrypto } from '../../runner/utils/crypto.ts';
import { encodeLines, type Lines } from '../oracle/oracle.ts';
import { MAX_SHORT_INPUT_LINES } from './dimension.ts';
import { bisectSize } from './size-bisection.ts';
import type { SearchRules, Violation } from './violation.ts';

export interface Budget {
  attempts: number;
  /** Only a slow program reaches this limit. It is extended for large inputs. */
  seconds: number;
}

/** The total size of the inputs of one budget: about 20 of the largest graded inputs. */
const MAX_TOTAL_BYTES = 500_000_000;
const EXTRA_MILLISECONDS_PER_BYTE = 0.0005;
/** How many of a property's simplifications are tried on a long input. */
const MAX_SIMPLIFICATION_COUNT = 6;
const NEAR_THRESHOLD_LINES = 4;
const MAX_UNHASHED_BYTES = 16_000;

/** Returns a function that charges one attempt on an input to `budget`. It returns false once the budget is spent. */
export function createBudgetTracker(budget: Budget): (input: Lines) => boolean {
  const deadline = performance.now() + budget.seconds * 1000;
  let attemptCount = 0;
  let byteCount = 0;
  return (input) => {
    if (++attemptCount > budget.attempts || byteCount > MAX_TOTAL_BYTES) return false;
    byteCount += encodeLines(input).length;
    return performance.now() <= deadline + byteCount * EXTRA_MILLISECONDS_PER_BYTE;
  };
}

type Shrinkable = Pick<Violation, 'input' | 'getInitialCandidates'>;
type CandidateTest<Found> = (input: Lines) => Promise<Found | undefined>;
type ShrinkRules = Pick<SearchRules, 'isValidInput' | 'generateShrinks'>;

/** An input with more lines, which fails although both its halves pass, is assumed to fail because of its size. */
export const MAX_SMALL_INPUT_LINES = 40;

/** Removes lines from the input of `original`, then simplifies them, while `testCandidate` fails and `budget` lasts. */
export async function shrinkWithinBudget<Found extends Shrinkable>(
  original: Found,
  rules: ShrinkRules,
  budget: Budget,
  testCandidate: CandidateTest<Found>,
): Promise<Found> {
  const shrinker = new Shrinker(original, rules, budget, testCandidate);
  await shrinker.tryCandidates(original.getInitialCandidates?.() ?? []);
  await shrinker.shrinkRepeatedly(splitInHalves);
  if (shrinker.input.length > MAX_SHORT_INPUT_LINES) {
    await shrinker.simplifyAllLines();
    await shrinker.shrinkToShortestPrefix();
    await shrinker.simplifyAllLines();
  }
  // If no half or quarter of a large input can be removed, smaller chunks would only use up the budget.
  if (
    shrinker.input.length <= MAX_SMALL_INPUT_LINES ||
    (await shrinker.tryCandidates(takeItems(generateChunkRemovals(shrinker.input), 6)))
  ) {
    await shrinker.shrinkRepeatedly((input) =>
      joinIterables(generateChunkRemovals(input), rules.generateShrinks(input)),
    );
  }
  return shrinker.smallest;
}

class Shrinker<Found extends Shrinkable> {
  private readonly testedInputs = new Set<string>();
  private readonly chargeAttempt: (input: Lines) => boolean;
  private isBudgetSpent = false;

  constructor(
    public smallest: Found,
    private readonly rules: ShrinkRules,
    budget: Budget,
    private readonly testCandidate: CandidateTest<Found>,
  ) {
    this.chargeAttempt = createBudgetTracker(budget);
    this.testedInputs.add(hashInput(smallest.input));
  }

  get input(): Lines {
    return this.smallest.input;
  }

  /** Shrinks until no candidate of `generateCandidates` fails. */
  async shrinkRepeatedly(generateCandidates: (input: Lines) => Iterable<Lines>): Promise<void> {
    while (await this.tryCandidates(generateCandidates(this.input)));
  }

  /** Sets `smallest` to the first of `candidates` that fails. Returns false if none does within the budget. */
  async tryCandidates(candidates: Iterable<Lines>): Promise<boolean> {
    for (const candidate of candidates) {
      if (this.isBudgetSpent) return false;
      const hash = hashInput(candidate);
      if (candidate.length === 0 || this.testedInputs.has(hash) || !this.rules.isValidInput(candidate))
        continue;
      this.testedInputs.add(hash);
      this.isBudgetSpent = !this.chargeAttempt(candidate);
      if (this.isBudgetSpent) return false;
      const violation = await this.testCandidate(candidate);
      if (!violation) continue;
      this.smallest = violation;
      return true;
    }
    return false;
  }

  /** Tries the first simplifications of a long input. If it is already one of them, the later ones are no simpler. */
  async simplifyAllLines(): Promise<void> {
    for (const candidate of takeItems(this.rules.generateShrinks(this.input), MAX_SIMPLIFICATION_COUNT))
      if (encodeLines(candidate).equals(encodeLines(this.input)) || (await this.tryCandidates([candidate])))
        return;
  }

  /** Finds the shortest failing prefix by binary search. */
  async shrinkToShortestPrefix(): Promise<void> {
    const failsAt = (length: number): Promise<boolean> => this.tryCandidates([this.input.slice(0, length)]);
    // An input that was built from a constant of the program is usually within a few lines of the threshold.
    const nearLength = Math.max(0, this.input.length - NEAR_THRESHOLD_LINES);
    const passingLength = (await failsAt(nearLength)) ? 0 : nearLength;
    await bisectSize(passingLength, this.input.length, failsAt);
  }
}

/** A short input is its own key, so that most shrinking does not load node:crypto. It ends in LF, and no digest does. */
function hashInput(input: Lines): string {
  const bytes = encodeLines(input);
  if (bytes.length <= MAX_UNHASHED_BYTES) return bytes.toString('latin1');
  return loadCrypto().createHash('sha256').update(bytes).digest('base64');
}

function splitInHalves(input: Lines): Lines[] {
  const middle = (input.length + 1) >> 1;
  return [input.slice(0, middle), input.slice(middle)];
}

/** Yields `input` without each half, then without each quarter, and so on down to single lines. */
function* generateChunkRemovals(input: Lines): Iterable<Lines> {
  for (let size = input.length >> 1; size > 0; size >>= 1) {
    for (let start = 0; start < input.length; start += size) yield input.toSpliced(start, size);
  }
}

function* joinIterables<T>(...iterables: Iterable<T>[]): Iterable<T> {
  for (const iterable of iterables) yield* iterable;
}

function* takeItems<T>(items: Iterable<T>, count: number): Iterable<T> {
  let remaining = count;
  for (const item of items) {
    yield item;
    if (--remaining === 0) return;
  }
}
