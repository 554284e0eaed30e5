import { defineMessages } from '../../runner/messages/message.ts';

/** The field values on which a failure depends. */
export const conditionMessages = defineMessages('condition', {
  onlyValue: 'This line is valid; it goes wrong only when {condition}.',
  oneValue: 'This line is valid; it goes wrong when {condition}, but not with {referenceValue}.',
  twoValues: 'This line is valid; it goes wrong when {first} and {second}, but not with either alone.',
  threeValues:
    'This line is valid; it goes wrong when {first}, {second} and {third}, but not with just two of these.',
  // The values of {condition}, {first}, {second} and {third}.
  fieldValue: '{field} is {value}',
  // The value of {field}, if the lab does not name its fields.
  inferredField: 'the value in place of {token}',
});
