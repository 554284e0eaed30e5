import { createConfigError } from '../../runner/config/lab-errors.ts';
import type { CompareConfig, PipelineStepConfig } from '../../runner/config/lab.ts';
import type { PipelineStage } from '../../runner/config/pipeline-stages.ts';
import type { CheckContext } from '../../runner/engine/check.ts';
import { truncateText } from '../../runner/utils/text/escape.ts';
import { hasSameLines } from '../oracle/difference.ts';
import type { Lines } from '../oracle/oracle.ts';
import { compareOutput, type OutputDifference } from './compare-output.ts';
import { type ExpectedOutputs, getCompareRules } from './expected-outputs.ts';
import type { LabTools } from './lab-tools.ts';
import { BASELINE, type Schedule } from './schedule.ts';
import type { Outcome, RunOptions, Solution } from './solution.ts';
import { decodeForDisplay, deriveCase, type TestCase } from './test-case.ts';

/** A run of the student's pipeline that did not give the expected output. */
export interface PipelineViolation {
  testCase: TestCase;
  schedule: Schedule;
  expected: Lines;
  outcome: Outcome;
  /** Set if the pipeline ran to its end. */
  difference?: OutputDifference;
  /** True if the output equals that for a larger input, whose expected output differs. */
  isHardCoded?: boolean;
}

export interface StepUnderTest {
  step: PipelineStepConfig;
  labStages: readonly PipelineStage[];
  labCases: readonly TestCase[];
  expectedOutputs: ExpectedOutputs;
  tools: LabTools;
  context: CheckContext;
}

const SUBSETS: readonly ((lines: Lines) => Lines)[] = [
  (lines) => lines.slice(0, Math.ceil(lines.length / 2)),
  (lines) => lines.slice(Math.ceil(lines.length / 2)),
  (lines) => lines.slice(0, 1),
  (lines) => lines.slice(0, -1),
];
/** The number of subsets on which the output must stay the same, if that many change the expected output. */
const HARD_CODING_SUBSET_COUNT = 2;
const MAX_QUOTED_LINES = 5;

/** Compares the runs of one student's pipeline with the expected outputs. */
export class PipelineTester {
  constructor(
    readonly spec: StepUnderTest,
    readonly student: Solution,
  ) {}

  getRules(schedule: Schedule): CompareConfig {
    return getCompareRules(this.spec.step, this.spec.labStages, schedule, this.student.stages);
  }

  /** Returns undefined if the run is right, or if `testCase` is derived and has no expected output. */
  async test(
    testCase: TestCase,
    schedule: Schedule,
    options?: RunOptions,
  ): Promise<PipelineViolation | undefined> {
    const expected = await getExpectedLines(this.spec, testCase);
    if (!expected) return undefined;
    const outcome = await this.student.run(testCase, schedule, options);
    const difference =
      outcome.kind === 'output' ? compareOutput(expected, outcome.lines, this.getRules(schedule)) : undefined;
    return outcome.kind !== 'output' || difference
      ? { testCase, schedule, expected, outcome, difference }
      : undefined;
  }

  /** Returns a violation if the output for `testCase` is also the output for subsets that change the expected output. */
  async testHardCoding(testCase: TestCase): Promise<PipelineViolation | undefined> {
    const fullExpected = (await getExpectedLines(this.spec, testCase)) ?? [];
    const fullOutcome = await this.student.run(testCase, BASELINE);
    if (fullOutcome.kind !== 'output') return undefined;
    const violations: PipelineViolation[] = [];
    for (const selectLines of SUBSETS) {
      const files = testCase.files.map(({ name, lines }) => ({ name, lines: selectLines(lines) }));
      const subset = deriveCase(
        testCase,
        files.filter(({ lines }) => lines.length > 0),
      );
      const expected =
        subset.files.length > 0 &&
        (await this.spec.tools.isLegalCase(subset)) &&
        (await getExpectedLines(this.spec, subset));
      if (!expected || !compareOutput(fullExpected, expected, { ...this.spec.step.compare, order: 'any' }))
        continue;
      const violation = await this.test(subset, BASELINE, { isProbe: true });
      if (violation?.outcome.kind !== 'output' || !hasSameLines(fullOutcome.lines, violation.outcome.lines))
        return undefined;
      if (violations.push({ ...violation, isHardCoded: true }) === HARD_CODING_SUBSET_COUNT) break;
    }
    return violations[0];
  }
}

/** Returns undefined for a derived case that has no expected output. For any other case, that is the lab's error. */
export async function getExpectedLines(spec: StepUnderTest, testCase: TestCase): Promise<Lines | undefined> {
  const { lines, problem } = await spec.expectedOutputs.getOutput(testCase);
  await assertNoLabError(spec, testCase, problem);
  return lines;
}

/** Whether every schedule has the same expected output for `testCase`. Throws if not, unless it is derived. */
export async function isUnambiguous(
  spec: StepUnderTest,
  testCase: TestCase,
  extraSchedule?: Schedule,
): Promise<boolean> {
  const problem = await spec.expectedOutputs.findScheduleProblem(testCase, extraSchedule);
  await assertNoLabError(spec, testCase, problem);
  return problem === undefined;
}

async function assertNoLabError(
  { step, context: { lab } }: StepUnderTest,
  testCase: TestCase,
  problem?: string,
): Promise<void> {
  const { origin, source, files, isHidden } = testCase;
  if (problem === undefined || origin === 'derived') return;
  const firstLines = (files[0]?.lines ?? [])
    .slice(0, MAX_QUOTED_LINES)
    .map((line) => `  ${truncateText(decodeForDisplay(line), 200)}`);
  const input = isHidden
    ? ['Input: hidden. To see the details, grade the model solution with "hidden: false".']
    : [`Input: ${truncateText(source.description, 300)}, which starts with:`, ...firstLines];
  const keys = ['steps', lab.config.steps.indexOf(step), ...source.keys];
  throw await createConfigError(lab, keys, [`the model solution ${problem}`, ...input].join('\n'));
}
