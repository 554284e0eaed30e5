import type { Text } from '../../runner/messages/message.ts';
import type { RunResult } from '../../runner/sandbox/sandbox.ts';
import { memoizeByKey } from '../../runner/utils/memoize.ts';
import { curedBy, type Diagnoser } from '../diagnosis/diagnoser.ts';
import { formatInputCommand } from '../diagnosis/shell-command.ts';
import { crashMistakes } from '../messages/mistakes/crash.ts';
import { mapperMistakes } from '../messages/mistakes/mapper.ts';
import { crashPropertyMessages as messages } from '../messages/programs.ts';
import type { Lines } from '../oracle/oracle.ts';
import { exitedWithZero } from '../search/run-result.ts';
import { createStaticStrategy } from '../search/strategy.ts';
import { createCrashCredit } from './crash-credit.ts';
import { createNonTriggerStrategy, createTriggerStrategy } from './crash-inputs.ts';
import type { CrashRules } from './crash-rules.ts';
import { columnsOf, describeInput, withColumn } from './mapper/columns.ts';
import { createConditionDescriber } from './mapper/guided/condition.ts';
import { getMapperInputs } from './mapper/inputs.ts';
import type { Property } from './property.ts';

/** Returns the property that a program exits non-zero if and only if its input has a trigger. Its output is ignored. */
export function crashesOnlyOn(rules: CrashRules): Property {
  const { lines, trigger, isTrigger, plainTrigger } = rules;
  const { strategies, guided, shrinkRules } = getMapperInputs(lines);
  const { valid, broken } = lines.cases;
  const hasTrigger = memoizeByKey((input: Lines) => input.some(isTrigger));
  const fixed = createStaticStrategy('fixed', [
    () => [valid[0]],
    // Only the exit status is tested, so one input can contain every line that is not a trigger.
    () => [...broken, ...valid, ...rules.nearMisses, ...broken],
    () => [plainTrigger],
    ...rules.triggered,
  ]);
  const property: Property = {
    getTitle: (file) => messages.title({ file, trigger }),
    strategies: [
      fixed,
      ...strategies.largeBinary,
      createTriggerStrategy(rules),
      createNonTriggerStrategy(rules, [guided.valid, guided.mixed, guided.large]),
    ],
    describeCondition: createConditionDescriber(lines, (input) =>
      hasTrigger(input) ? plainTrigger : valid[0],
    ),
    isValidInput: (input) =>
      shrinkRules.isValidInput(input) && input.every((line) => isTrigger(line) !== undefined),
    generateShrinks: shrinkRules.generateShrinks,
    diagnosers: [createCrashDiagnoser(rules)],
    test: async (input, run) => {
      const result = await run(input);
      const mustCrash = hasTrigger(input);
      if (result.ending.kind !== 'limit' && exitedWithZero(result) !== mustCrash) return undefined;
      return {
        input,
        result,
        expected: [],
        getInitialCandidates: () => [input.filter(isTrigger)],
        describe: () => ({
          message: messages.noCrash({ trigger }),
          expected: mustCrash ? messages.nonZeroStatus() : messages.exitStatus({ exitCode: 0 }),
          actual: describeExit(result),
          note: describeInput(input, lines, mustCrash ? plainTrigger : undefined),
          hint: mustCrash ? undefined : messages.noTriggerHint({ trigger }),
          formatCommand: (programCommand) =>
            `${formatInputCommand(input)} | ${programCommand}; echo "exit status $?"`,
        }),
      };
    },
  };
  return { ...property, credit: createCrashCredit(rules, property.test) };
}

function describeExit({ ending }: RunResult): Text {
  if (ending.kind === 'limit') return messages.limitExceeded();
  return ending.kind === 'exit'
    ? messages.exitStatus({ exitCode: ending.code })
    : messages.signaled({ signal: ending.signal });
}

/** Returns a diagnoser that compares the failure with the program's behavior on the baseline line and the simplest trigger. */
function createCrashDiagnoser({ lines, plainTrigger }: CrashRules): Diagnoser {
  const [baseline] = lines.cases.valid;
  const baselineColumns = columnsOf(baseline);
  const triggerIndex = columnsOf(plainTrigger).findIndex(
    (column, index) => column !== baselineColumns[index],
  );
  return async (context) => {
    const { input, crashed, traceback, run, parseCrash, passesOn } = context;
    if (!crashed) {
      const canCrash =
        (await passesOn([plainTrigger])) ||
        (await passesOn([baseline, plainTrigger, plainTrigger, baseline]));
      return crashMistakes[canCrash ? 'trigger-missed' : 'never-crashes'];
    }
    if (!(await passesOn([baseline]))) return crashMistakes['always-crashes'];
    const validLines = input.filter((line) => lines.judge(line).kind === 'valid');
    if (validLines.length < input.length)
      return (await passesOn(validLines)) && mapperMistakes['crash-on-broken-line'];
    // A crash at a different statement than the trigger's is an unrelated bug.
    const location = traceback?.location;
    const triggerLocation = location && parseCrash((await run([plainTrigger])).stderr)?.traceback?.location;
    if (location?.file !== triggerLocation?.file || location?.line !== triggerLocation?.line)
      return undefined;
    return curedBy(crashMistakes['trigger-too-wide'], (line) =>
      withColumn(line, triggerIndex, baselineColumns[triggerIndex] ?? ''),
    )(context);
  };
}
