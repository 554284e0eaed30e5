import { defineMessages } from 'hadoop-streaming-grader';

/** The fields of a log line. Each completes "only when … is HEAD". */
export const fieldMessages = defineMessages('logField', {
  host: 'the address',
  identity: 'the identity',
  user: 'the user',
  date: 'the date',
  time: 'the time of day',
  zone: 'the time zone',
  method: 'the method',
  path: 'the path',
  protocol: 'the protocol',
  status: 'the status',
  size: 'the size',
  referrer: 'the referrer',
  agent: 'the user agent',
  extra: 'the text at the end',
});
