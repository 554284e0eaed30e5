import { defineMessages } from './message.ts';

/** Limits that a local job can exceed. */
export const jobLimitMessages = defineMessages('jobLimit', {
  counterLimit: "The job exceeds Hadoop's limit of {limit} counters.",
  lineLimit: 'A line is longer than the limit of {limit} MB.',
});
