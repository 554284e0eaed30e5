// Finds a defect that affects every output of a program, so that its other behavior can be measured despite it.
import { diffLines } from '../../oracle/difference.ts';
import { areLinesEqual, type ExpectedOutput, type Lines } from '../../oracle/oracle.ts';

/** Removes a difference. It is applied to both the expected and the actual output. */
export type Normalizer = (lines: Lines) => Lines;

export interface Tolerance {
  /** `near-miss`: the results are right. `structure`: they are wrong, but their keys or their number are right. */
  level: 'exact' | 'near-miss' | 'structure';
  normalize: Normalizer;
  /** True if either the first or the last expected line may be missing. */
  allowsMissingEdge?: boolean;
  /** The number of unexpected lines that are accepted. */
  extraCount?: number;
}

/** A run that exited with 0. */
export interface Observation {
  alternatives: ExpectedOutput['alternatives'];
  actual: Lines;
}

const EDGE_DEFECTS = [
  {},
  { extraCount: 1 },
  { allowsMissingEdge: true },
  { allowsMissingEdge: true, extraCount: 1 },
  { extraCount: 2 },
];

/** Ignores blank lines, separators, padding, Python's notation for tuples and bytes, and `.0` after an integer. */
export const normalizeFormat: Normalizer = (lines) =>
  lines
    .map((line) => line.replace(/(?:\\t|<TAB>|\bb'|\.0$|[\s,:;|'()[\]])+/g, ' ').trim())
    .filter((line) => line !== '');

/** Ignores missing line terminators. */
const concatenateLines: Normalizer = (lines) => [lines.join('').replace(/\s|[\\/]n/g, '')];

/** Returns a tolerance with `normalize` for each defect of the first or last output line, and one for none. */
export function listEdgeTolerances(level: Tolerance['level'], normalize: Normalizer): Tolerance[] {
  return EDGE_DEFECTS.map((defect) => ({ level, normalize, ...defect }));
}

/** The tolerances that apply to any program, strictest first. */
export const COMMON_TOLERANCES: readonly Tolerance[] = [
  { level: 'exact', normalize: (lines) => lines },
  ...listEdgeTolerances('near-miss', normalizeFormat),
  { level: 'near-miss', normalize: concatenateLines },
];

export function isTolerated(
  { normalize, allowsMissingEdge, extraCount = 0 }: Tolerance,
  observation: Observation | undefined,
): boolean {
  if (!observation) return false;
  if (observation.alternatives.some((expected) => areLinesEqual(expected, observation.actual))) return true;
  const actual = normalize(observation.actual);
  return observation.alternatives.map(normalize).some((expected) => {
    const { missing, extra } = diffLines(expected, actual);
    const optionalLines = allowsMissingEdge ? [expected[0], expected.at(-1)] : [];
    return (
      extra.length <= extraCount &&
      missing.length <= 1 &&
      missing.every((line) => optionalLines.includes(line))
    );
  });
}

/** Returns the first of `tolerances` that accepts two of `probes` with different output. A constant output has none. */
export function findTolerance(
  tolerances: readonly Tolerance[],
  probes: readonly (Observation | undefined)[],
): Tolerance | undefined {
  return tolerances.find((tolerance) => {
    const accepted = probes.filter((probe) => isTolerated(tolerance, probe));
    return new Set(accepted.map((probe) => probe?.actual.join('\n'))).size >= 2;
  });
}
