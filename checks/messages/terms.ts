import { defineMessages } from '../../runner/messages/message.ts';

/** Single words in a sentence or in an expected or actual value. */
export const termMessages = defineMessages('term', {
  mapper: 'mapper',
  combiner: 'combiner',
  reducer: 'reducer',
  map: 'map',
  reduce: 'reduce',
  integerPlaceholder: 'INTEGER',
  stderrLine: 'stderr: {line}',
});
