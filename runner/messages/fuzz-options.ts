import { defineMessages } from './message.ts';

/** Usage errors of `grade fuzz` with --reference, --input or --tolerance. */
export const fuzzOptionMessages = defineMessages('fuzzOption', {
  notRole: 'With --reference, --input or --tolerance, expected one of {roles}, found "{contract}".',
  combinerReference: 'A combiner is tested against its own output, so it takes no --reference.',
  missingOption: 'To compare a {role} with a model, give both --reference FILE and --input FILE.',
  missingInput: '--input: expected a file at {path}.',
  largeInput: '--input: expected at most {limit}, found {size}.',
  emptyInput: '--input: {path} is empty.',
  notRecord: '{path}:{line}: expected a key, a tab and a value, as a mapper prints them.',
});
