import type { Dataset } from '../../../runner/dataset/dataset.ts';
import { cycle } from '../../../runner/utils/collections.ts';
import { memoizeByKey, memoizeOnce } from '../../../runner/utils/memoize.ts';
import { getKey, sumByKey } from '../../oracle/groups.ts';
import { getMapperOracle, transformInput } from '../../oracle/mapper.ts';
import { getExpectedOutput, type Lines } from '../../oracle/oracle.ts';
import { exitedWithZero, getStdoutLines } from '../../search/run-result.ts';
import { bisectKinds, mergeKinds, testAll, testEach } from '../credit/kinds.ts';
import { sampleLines } from '../credit/real-input.ts';
import type { CreditContext, CreditRules, Measurement } from '../credit/rules.ts';
import {
  COMMON_TOLERANCES,
  findTolerance,
  isTolerated,
  listEdgeTolerances,
  type Observation,
  type Tolerance,
} from '../credit/tolerance.ts';
import { columnsOf } from './columns.ts';
import type { MapperRules } from './rules.ts';

type LineKind = 'valid' | 'broken';

const PROBES_PER_SOURCE = 4;
const PROBE_CANDIDATE_COUNT = 50;

const TOLERANCES: readonly Tolerance[] = [
  ...COMMON_TOLERANCES,
  { level: 'near-miss', normalize: sumByKey },
  ...listEdgeTolerances('structure', (lines) => lines.map(getKey)),
  { level: 'structure', normalize: (lines) => [...new Set(lines)] },
  { level: 'structure', normalize: (lines) => lines.map(() => '') },
];

/** Measures a mapper's output under the strictest tolerance that accepts it on simple lines. */
export class MapperProfile {
  constructor(
    private readonly rules: MapperRules,
    private readonly run: CreditContext['run'],
    readonly tolerance: Tolerance,
    /** Two or more valid lines that the program passes. */
    private readonly probeLines: Lines,
    /** Returns every probe line that the program passes, which may take more runs. */
    private readonly listAllProbeLines: () => Promise<Lines>,
  ) {}

  readonly testInput = async (input: Lines): Promise<boolean> =>
    isTolerated(this.tolerance, await observeRun(this.rules, this.run, input));

  /** Puts `lines` between two probe lines, which absorb a defect of the first or last line. */
  frameLines(lines: Lines): Lines {
    return [cycle(this.probeLines, 0), ...lines, cycle(this.probeLines, 1)];
  }

  /** Returns whether the program passes each kind of valid or broken line. */
  readonly testKinds = memoizeByKey(async (lineKind: LineKind): Promise<boolean[]> =>
    bisectKinds(await this.listTestedKinds(lineKind), (lines) => this.testInput(this.frameLines(lines))),
  );

  async listPassingLines(lineKind: LineKind): Promise<Lines> {
    const passesByKind = await this.testKinds(lineKind);
    return (await this.listTestedKinds(lineKind)).filter((_, index) => passesByKind[index]).flat();
  }

  private async listTestedKinds(lineKind: LineKind): Promise<Lines[]> {
    const kinds = listKinds(this.rules, lineKind);
    return lineKind === 'broken' ? Promise.all(kinds.map((lines) => this.simplifyBrokenLines(lines))) : kinds;
  }

  /** Whether the program fails on valid lines only because of their spacing or their extra columns. */
  private readonly hasLayoutDefect = memoizeOnce(async (): Promise<boolean> => {
    const { rules } = this;
    if (!rules.cases.columns || !(await this.testKinds('valid')).includes(false)) return false;
    return this.testInput(this.frameLines(rules.cases.valid.map((line) => simplifyLayout(rules, line))));
  });

  /** A layout defect also shows on broken lines, so it is removed from them. */
  private async simplifyBrokenLines(lines: Lines): Promise<Lines> {
    const { rules } = this;
    if (!(await this.hasLayoutDefect())) return lines;
    return transformInput(rules.judge, lines, (line, kind) =>
      kind === 'broken' ? simplifyLayout(rules, line) : line,
    );
  }

  /** Replaces each line of a failed aspect, unless it is known to pass. The line count is preserved. */
  async isolateInput(input: Lines, failedAspects: CreditContext['failedAspects']): Promise<Lines> {
    let isolated = failedAspects.includes('valid-lines') ? await this.simplifyBrokenLines(input) : input;
    for (const lineKind of ['valid', 'broken'] as const) {
      if (!failedAspects.includes(`${lineKind}-lines`)) continue;
      const passingLines = await this.listPassingLines(lineKind);
      const replacements = passingLines.length > 0 ? passingLines : await this.listAllProbeLines();
      const passingSet = new Set(passingLines);
      isolated = transformInput(this.rules.judge, isolated, (line, kind, index) =>
        kind !== lineKind || passingSet.has(line) ? line : cycle(replacements, index),
      );
    }
    return isolated;
  }
}

/** Returns `line` with the separator and at most the column count of the baseline line, unless that changes its kind. */
function simplifyLayout(
  {
    cases: {
      valid: [baseline],
    },
    judge,
  }: MapperRules,
  line: string,
): string {
  const columns = columnsOf(line).slice(0, columnsOf(baseline).length);
  const simplified = columns.join(baseline.includes('\t') ? '\t' : ' ');
  return judge(simplified).kind === judge(line).kind ? simplified : line;
}

export function listKinds({ cases }: MapperRules, lineKind: LineKind): Lines[] {
  const relatedLines = lineKind === 'valid' ? (cases.validKinds ?? []) : [];
  const relatedSet = new Set(relatedLines.flat());
  const singleLines = cases[lineKind].filter((line) => !relatedSet.has(line));
  return mergeKinds([...singleLines.map((line) => [line]), ...relatedLines]);
}

async function observeRun(
  { judge }: MapperRules,
  run: CreditContext['run'],
  input: Lines,
): Promise<Observation | undefined> {
  const result = await run(input);
  if (!exitedWithZero(result)) return undefined;
  return { ...(await getExpectedOutput(getMapperOracle(judge), input)), actual: getStdoutLines(result) };
}

/** Returns lines from `nth` and from `valid`, which differ in form. The lines of each source have distinct records. */
function listProbeLines({ cases, judge }: MapperRules): Lines {
  return [cases.nth ?? [], (index: number) => cycle(cases.valid, index)].flat().flatMap((getLine) => {
    const linesByRecords = new Map<string, string>();
    for (let index = 0; index < PROBE_CANDIDATE_COUNT && linesByRecords.size < PROBES_PER_SOURCE; index++) {
      const line = getLine(index);
      const verdict = judge(line);
      const records = verdict.kind === 'valid' ? String(verdict.readings[0] ?? '') : '';
      if (records !== '' && !linesByRecords.has(records)) linesByRecords.set(records, line);
    }
    return [...linesByRecords.values()];
  });
}

/** Returns undefined if the mapper is not functional. */
export function getMapperProfile(
  rules: MapperRules,
  { run, once }: CreditContext,
): Promise<MapperProfile | undefined> {
  return once(rules, async () => {
    const lines = listProbeLines(rules);
    const probes: (Observation | undefined)[] = [];
    const runProbes = async (isDone: () => boolean): Promise<void> => {
      for (const line of lines.slice(probes.length)) {
        if (isDone()) return;
        probes.push(await observeProbe(rules, run, line));
      }
    };
    // No later probe can change the result once the strictest tolerance accepts the program.
    await runProbes(() => findTolerance(TOLERANCES.slice(0, 1), probes) !== undefined);
    const tolerance = findTolerance(TOLERANCES, probes);
    if (!tolerance) return undefined;
    const listPassingLines = (): Lines => lines.filter((_, index) => isTolerated(tolerance, probes[index]));
    const listAllPassingLines = memoizeOnce(() => runProbes(() => false).then(listPassingLines));
    return new MapperProfile(rules, run, tolerance, listPassingLines(), listAllPassingLines);
  });
}

/** Returns undefined if the mapper fails on `line`, or copies it. */
async function observeProbe(
  rules: MapperRules,
  run: CreditContext['run'],
  line: string,
): Promise<Observation | undefined> {
  // Three copies distinguish a lost first or last line from a line that is always lost.
  const probe = await observeRun(rules, run, [line, line, line]);
  const containsInput = (output: Lines): boolean => output.some((text) => text.includes(line.trim()));
  return probe && containsInput(probe.actual) && !probe.alternatives.some(containsInput) ? undefined : probe;
}

/** Cached, so that a class classifies the sample and computes its expected output once. */
const getSampler = memoizeByKey((judge: MapperRules['judge']) =>
  memoizeByKey(async (dataset: Dataset) => {
    const graded = transformInput(judge, await sampleLines(dataset), (line, kind) =>
      kind === 'ungraded' ? undefined : line,
    );
    const valid = transformInput(judge, graded, (line, kind) => (kind === 'valid' ? line : undefined));
    return valid.length > 0 ? { graded, valid } : undefined;
  }),
);

/** Returns a sample of the graded or the valid lines of the dataset, or undefined if it has no valid line. */
export async function sampleGradedLines(
  { judge }: MapperRules,
  { dataset }: CreditContext,
  selection: 'graded' | 'valid' = 'graded',
): Promise<Lines | undefined> {
  return dataset && (await getSampler(judge)(dataset))?.[selection];
}

export function createMapperCredit(
  rules: MapperRules,
  aspect: 'valid-lines' | 'broken-lines' | 'large-input',
): CreditRules {
  const isolateInput = async (context: CreditContext, input: Lines): Promise<Lines> =>
    (await getMapperProfile(rules, context))?.isolateInput(input, context.failedAspects) ?? input;
  const testIsolated = async (context: CreditContext, input: Lines): Promise<boolean> =>
    (await getMapperProfile(rules, context))?.testInput(await isolateInput(context, input)) ?? false;

  async function measure(context: CreditContext): Promise<Measurement | undefined> {
    const profile = await getMapperProfile(rules, context);
    if (!profile || profile.tolerance.level === 'structure') return undefined;
    const realLines = await sampleGradedLines(rules, context, aspect === 'valid-lines' ? 'valid' : 'graded');
    return {
      isNearMiss: profile.tolerance.level === 'near-miss',
      passesRealInput: realLines && (await testIsolated(context, realLines)),
      passesByKind: await (aspect === 'large-input'
        ? testEach(await context.listCommonInputs(), (input) => testIsolated(context, input))
        : profile.testKinds(aspect === 'valid-lines' ? 'valid' : 'broken')),
    };
  }

  return {
    aspect,
    isFunctional: async (context) => (await getMapperProfile(rules, context)) !== undefined,
    measure,
    isolateInput,
    // A source-guided broken line has unusual text, on which a defect of valid lines shows too.
    holdsInIsolation: async (context) =>
      testAll(await context[aspect === 'large-input' ? 'listInputs' : 'listCommonInputs'](), (input) =>
        testIsolated(context, input),
      ),
  };
}
