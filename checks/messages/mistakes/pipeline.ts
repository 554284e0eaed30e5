import { defineMistakes } from '../../../runner/messages/mistake.ts';

export const pipelineMistakes = defineMistakes({
  'relies-on-value-order': {
    summary: 'The result relies on the order of values',
    hint: "Hadoop sorts by key only, so a key's values arrive in any order. Collect and sort them, break ties by a rule, or make the order part of the key.",
  },
  'needs-one-reducer': {
    summary: 'The result is right with one reducer only',
    hint: 'Each reducer sees only its own keys, and may see none. Give records that belong together one key, or partition by their common field.',
  },
  'keeps-state-between-splits': {
    summary: 'The result depends on where the input is split',
    hint: 'Each map task is a new process that may start and end at any line. Do not rely on earlier lines, line numbers or totals of the whole input.',
  },
  'combiner-changes-result': {
    summary: 'The result is right only without the combiner',
    hint: "Hadoop may run a combiner on any part of a key's values, and on its own output. It must print records in the form that it reads, and keep what can be merged, such as a sum and a count.",
  },
  'combiner-required': {
    summary: 'The result is right only if the combiner runs',
    hint: "Hadoop may skip the combiner. The reducer must read the mapper's records too, and do all of the work itself.",
  },
  'hard-coded-output': {
    summary: 'The output does not depend on the input',
    hint: 'Compute the result from the records on standard input.',
  },
  'wrong-output-order': {
    summary: 'The lines are in the wrong order',
    hint: 'Check the sort key, its direction and the rule for ties. Hadoop compares keys as text, so 10 comes before 9.',
  },
});
