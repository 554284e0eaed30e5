import { COUNTER_PREFIX } from '../../../runner/hadoop/streaming/reporter.ts';
import { formatText, type Text } from '../../../runner/messages/message.ts';
import { getStderrTail } from '../../../runner/sandbox/runtimes/runtime.ts';
import { memoizeByKey } from '../../../runner/utils/memoize.ts';

import { counterPropertyMessages as messages } from '../../messages/programs.ts';
import { termMessages } from '../../messages/terms.ts';
import { getInputClassifier } from '../../oracle/mapper.ts';
import type { Lines } from '../../oracle/oracle.ts';
import { exitedWithZero } from '../../search/run-result.ts';
import { describeInput } from '../mapper/columns.ts';
import { createConditionDescriber } from '../mapper/guided/condition.ts';
import { getMapperInputs } from '../mapper/inputs.ts';
import { mapperProperties } from '../mapper/properties.ts';
import type { MapperRules } from '../mapper/rules.ts';
import type { Property } from '../property.ts';
import { createCounterCredit } from './credit.ts';
import { type CounterName, createCounterDiagnoser, sumCounterUpdates } from './diagnosers.ts';

/** Returns the property that the updates on a mapper's stderr raise `counter` by the number of broken lines. */
export function countsBrokenLines(rules: MapperRules, counter: CounterName): Property {
  const { strategies, guided, shrinkRules } = getMapperInputs(rules);
  const { valid, mixed, generated, largeDecimal, largeBinary } = strategies;
  const label = `${counter.group}/${counter.name}`;
  const classifyInput = getInputClassifier(rules.judge);
  const countBrokenLines = memoizeByKey(
    (input: Lines): number => classifyInput(input).filter(({ kind }) => kind === 'broken').length,
  );
  return {
    ...shrinkRules,
    getTitle: (file) => messages.title({ file, counter: label }),
    strategies: [
      ...valid,
      ...mixed,
      ...generated,
      guided.valid,
      guided.mixed,
      ...largeDecimal,
      ...largeBinary,
      guided.large,
    ],
    describeCondition: createConditionDescriber(rules),
    diagnosers: [createCounterDiagnoser(rules, counter, countBrokenLines)],
    predecessors: mapperProperties(rules).all,
    credit: createCounterCredit(rules, counter, countBrokenLines),
    test: async (input, run) => {
      const result = await run(input);
      const [expected, actual] = [countBrokenLines(input), sumCounterUpdates(counter, result)];
      if (exitedWithZero(result) && actual === expected) return undefined;
      return {
        input,
        result,
        expected: [],
        describe: () => ({
          message: messages.wrongAmount({ counter: label, amount: actual, count: expected }),
          expected: `${label} = ${expected}\n`,
          actual: describeCounter(label, actual, result.stderr),
          note: describeInput(input, rules),
          hint: messages.updateHint({ line: `${COUNTER_PREFIX}${counter.group},${counter.name},1` }),
        }),
      };
    },
  };
}

/** Returns the `amount` of `counter`, followed by the last lines of `stderr`. */
function describeCounter(counter: string, amount: number, stderr: Buffer): Text {
  const lines = getStderrTail(stderr).slice(-5);
  if (lines.length === 0) return messages.emptyStderr({ counter, amount });
  return `${counter} = ${amount}\n${lines.map((line) => `${formatText(termMessages.stderrLine({ line }))}\n`).join('')}`;
}
