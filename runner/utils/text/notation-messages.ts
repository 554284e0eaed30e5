import { defineMessages } from './message.ts';

/** The parts of a displayed value that are not its own characters. */
export const notationMessages = defineMessages('notation', {
  truncated: '{start}… ({count} more characters)',
  literal: '<literal {text}>',
  sourceLine: '{file}, line {line}: {source}',
  emptyLine: '<empty line>',
});
