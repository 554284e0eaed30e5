import { defineMessages } from './message.ts';

/** The last lines of each result of `grade --watch`. */
export const watchMessages = defineMessages('watch', {
  graded: { one: '{time}  Graded step {steps}.', other: '{time}  Graded steps {steps}.' },
  unaffected: '{time}  No step is affected.',
  watching: 'Watching {path}. Press Ctrl-C to stop.',
  grading: 'Grading…',
});

export const shortReportMessages = defineMessages('shortReport', {
  checkHeading: 'Step {step}: {title}',
  fullReport: 'For the full report, run grade with --step {step}.',
});

export const seedMessages = defineMessages('seed', {
  replay: 'To replay this input, pass --seed {seed}.',
});
