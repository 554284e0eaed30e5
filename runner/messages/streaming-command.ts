import { defineMessages } from './message.ts';

/** Why a `mapred streaming` command is rejected. */
export const commandMessages = defineMessages('streamingCommand', {
  notStreaming: 'The command must start with "mapred streaming" or "hadoop jar" and the streaming jar.',
  unclosedQuote: 'The command has an opening {quote} with no closing one.',
  shellOperator:
    'The shell operator {operator} is not supported. Write one command, with no pipe or redirection.',
  shellExpansion:
    'A shell would expand the $ or ` in {word}. Write the value itself, or put the text in single quotes.',
  unexpectedArgument: 'Unexpected argument {argument}. Put quotes around a value that has spaces.',
  unsupportedOption: 'The option {option} is not supported.',
  unsupportedValue: '{name} {value} is not supported.',
  unsupportedSetting: 'The setting {name} is not supported.',
  missingValue: '{option} needs a value.',
  missingOption: 'The option {option} is required.',
  repeatedOption: '{option} is given more than once, and Hadoop would use only the first.',
  lateGenericOption: 'Put {option} before {firstOption}. Hadoop rejects it after a streaming option.',
  notAssignment: '{option} needs NAME=VALUE, but got {value}.',
  notInteger: '{name} must be an integer from {min} to {max}, but is {value}.',
  notBoolean: '{name} must be true or false, but is {value}.',
  invalidKeyOptions: '{name} must be options such as "-k1,1 -k2,2nr", but is {value}.',
  longSeparator: 'A {name} of more than one byte is not supported.',
});
