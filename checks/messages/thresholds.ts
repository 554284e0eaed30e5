import { defineMessages } from '../../runner/messages/message.ts';

/** The size at which a failure begins, by `SizeKind`. The program also failed at each larger size that was tried. */
export const thresholdMessages = defineMessages('threshold', {
  lineCount: 'On input of this form it is right up to {smaller} lines, wrong from {size}.',
  prefix: 'It is right on the first {smaller} lines of this input, wrong on all {size}.',
  lineLength: 'On lines of this form it is right up to {smaller} characters, wrong from {size}.',
  groupSize: 'On input of this form it is right up to {smaller} lines of one key, wrong from {size}.',
  keyCount: 'On input of this form it is right up to {smaller} keys, wrong from {size}.',
  keyLength: 'On keys of this form it is right up to {smaller} characters, wrong from {size}.',
  value: 'On input of this form it is right up to a value of {smaller}, wrong from {size}.',
  sum: 'On input of this form it is right up to a sum of {smaller}, wrong from {size}.',
});

/** A size at which the program fails, between two at which it passes. */
export const isolatedSizeMessages = defineMessages('isolatedSize', {
  lineCount: 'On input of this form it is wrong at {size} lines, but right at {smaller} and at {larger}.',
  lineLength:
    'On lines of this form it is wrong at {size} characters, but right at {smaller} and at {larger}.',
  groupSize:
    'On input of this form it is wrong at {size} lines of one key, but right at {smaller} and at {larger}.',
  keyCount: 'On input of this form it is wrong at {size} keys, but right at {smaller} and at {larger}.',
  keyLength: 'On keys of this form it is wrong at {size} characters, but right at {smaller} and at {larger}.',
  value: 'On input of this form it is wrong at a value of {size}, but right at {smaller} and at {larger}.',
  sum: 'On input of this form it is wrong at a sum of {size}, but right at {smaller} and at {larger}.',
});

/** The part of a reducer's input on which a failure depends. */
export const recordTriggerMessages = defineMessages('recordTrigger', {
  key: 'The failure depends on the key {key}: it is right on the same values with an ordinary key.',
  keyPair:
    'The failure depends on the keys {first} and {second}: it is right on the same values with ordinary keys.',
  value: 'The failure depends on the value {value}: it is right with {replacement} in its place.',
});
