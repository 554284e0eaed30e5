import type { Dataset } from '../../runner/dataset/dataset.ts';
import type { Search } from '../../runner/engine/check.ts';
import type { Failure } from '../../runner/messages/failure.ts';
import type { Text } from '../../runner/messages/message.ts';
import type { Program } from '../../runner/sandbox/sandbox.ts';
import { deferTask } from '../../runner/utils/async.ts';
import { memoizeByKey, memoizeOnce } from '../../runner/utils/memoize.ts';
import { explainViolation } from '../diagnosis/explain.ts';
import { describeUngradedLimit } from '../diagnosis/termination.ts';
import type { Lines } from '../oracle/oracle.ts';
import { areLimitsGraded, ProgramRuns } from '../search/run-cache.ts';
import { hasExceededTimeLimit } from '../search/run-result.ts';
import { shrinkViolation } from '../search/shrink-violation.ts';
import { collectInputs } from '../search/strategy.ts';
import type { Violation } from '../search/violation.ts';
import type { CreditContext } from './credit/rules.ts';
import type { Property } from './property.ts';

/** Tests properties on one program. Each result is computed once, for all checks on the program. */
export class ProgramTester {
  private readonly runs: ProgramRuns;
  private readonly getAdviceList = memoizeByKey<Property, Text[]>(() => []);

  constructor(
    private readonly program: Program,
    private readonly search: Search,
    private readonly dataset?: Dataset,
  ) {
    this.runs = new ProgramRuns(program);
  }

  /** Returns the advice on `property` to the first caller only, so that it is reported once. */
  takeAdvice(property: Property): Text[] {
    return this.getAdviceList(property).splice(0);
  }

  /** Returns the failure for the first violation of `property`, shrunk and diagnosed. */
  readonly findFailure = memoizeByKey(async (property: Property): Promise<Failure | undefined> => {
    const violation = await this.findViolation(property);
    if (!violation) return void (await this.collectAdvice(property));
    const [cause] = await this.listCauses(property);
    // The same failure is not shrunk again, and reporters show it once.
    if (cause) return this.findFailure(cause);
    const shrunk = await shrinkViolation(
      await this.isolateViolation(property, violation),
      property,
      this.runs,
    );
    return explainViolation(shrunk, property, this.runs);
  });

  /** Tests the inputs of `property` in order. Builds each input while the program runs on the previous one. */
  readonly findViolation = memoizeByKey(async (property: Property): Promise<Violation | undefined> => {
    // Predecessors run first, so that the simplest input gets the full timeout.
    await this.listFailedPredecessors(property);
    const { program, search } = this;
    let pendingTest: Promise<Violation | undefined> | undefined;
    for (const buildInput of await collectInputs(property.strategies, { search, program })) {
      const [violation, input] = await Promise.all([pendingTest, deferTask(buildInput)]);
      if (violation) return violation;
      pendingTest = this.testInput(property, input);
    }
    return pendingTest;
  });

  /** Returns the failed predecessors of `property` if they alone explain its violation, and otherwise none. */
  readonly listCauses = memoizeByKey(async (property: Property): Promise<Property[]> => {
    const { credit } = property;
    const predecessors = await this.listFailedPredecessors(property);
    if (!credit || predecessors.length === 0) return [];
    const context = await this.getCreditContext(property);
    return !(await credit.isFunctional(context)) || (await credit.holdsInIsolation?.(context))
      ? predecessors
      : [];
  });

  readonly getCreditContext = memoizeByKey(async (property: Property): Promise<CreditContext> => {
    const { program, search, dataset, runs } = this;
    const buildInputs = async (strategies: Property['strategies']): Promise<Lines[]> => {
      const factories = await collectInputs(strategies, { search, program });
      return Promise.all(factories.map(async (buildInput) => buildInput()));
    };
    return {
      run: runs.runMeasurement,
      once: runs.computeOnce,
      dataset,
      failedAspects: (await this.listFailedPredecessors(property)).flatMap(
        ({ credit }) => credit?.aspect ?? [],
      ),
      listInputs: memoizeOnce(() => buildInputs(property.strategies)),
      listCommonInputs: memoizeOnce(() =>
        buildInputs(property.strategies.filter(({ name }) => name !== 'guided')),
      ),
    };
  });

  private async listFailedPredecessors({ predecessors = [] }: Property): Promise<Property[]> {
    const failed: Property[] = [];
    for (const predecessor of predecessors)
      if (await this.findViolation(predecessor)) failed.push(predecessor);
    return failed;
  }

  /** Prefers a violation that does not involve the defects of predecessors, so that a second mistake is reported. */
  private async isolateViolation(property: Property, violation: Violation): Promise<Violation> {
    const context = await this.getCreditContext(property);
    if (context.failedAspects.length === 0) return violation;
    for (const input of await context.listInputs()) {
      const isolatedInput = await property.credit?.isolateInput?.(context, input);
      const isolated = isolatedInput && (await property.test(isolatedInput, context.run));
      if (isolated) return isolated;
    }
    return violation;
  }

  private async testInput(property: Property, input: Lines): Promise<Violation | undefined> {
    const violation = await property.test(input, this.runs.runGraded);
    if (violation?.result.ending.kind !== 'limit' || areLimitsGraded(violation.input)) return violation;
    const { limit } = violation.result.ending;
    this.getAdviceList(property).push(
      describeUngradedLimit(limit, this.program.limits, violation.input.length),
    );
    return undefined;
  }

  private async collectAdvice(property: Property): Promise<void> {
    for (const { input, isFine, text } of property.advice ?? []) {
      const result = await this.runs.runWithShortTimeout(input);
      // A program that starts slowly can exceed the short timeout, so a timeout gives no advice.
      if (!hasExceededTimeLimit(result) && !isFine(result)) this.getAdviceList(property).push(text);
    }
  }
}
