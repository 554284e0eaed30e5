import type { Lines } from '../oracle/oracle.ts';
import type { InputTest } from '../search/violation.ts';
import type { CrashRules } from './crash-rules.ts';
import { testAll, testEach } from './credit/kinds.ts';
import type { CreditContext, CreditRules } from './credit/rules.ts';
import { sampleGradedLines } from './mapper/credit.ts';

export function createCrashCredit(rules: CrashRules, test: InputTest): CreditRules {
  const { lines, isTrigger, plainTrigger } = rules;
  const [baseline] = lines.cases.valid;
  const testInput = async ({ run }: CreditContext, input: Lines): Promise<boolean> =>
    !(await test(input, run));

  /** Whether the exit status depends on the trigger. A program that always or never crashes passes some kinds by accident. */
  const isFunctional = (context: CreditContext): Promise<boolean> =>
    testAll(
      [baseline, plainTrigger].map((line) => [baseline, line, line, baseline]),
      (input) => testInput(context, input),
    );

  return {
    isFunctional,
    measure: async (context) => {
      if (!(await isFunctional(context))) return undefined;
      const realLines = (await sampleGradedLines(lines, context))?.filter(
        (line) => isTrigger(line) !== undefined,
      );
      const realInputs = realLines && [realLines.filter((line) => !isTrigger(line)), realLines];
      return {
        isNearMiss: false,
        passesRealInput: realInputs && (await testAll(realInputs, (input) => testInput(context, input))),
        passesByKind: await testEach(await context.listCommonInputs(), (input) => testInput(context, input)),
      };
    },
  };
}
