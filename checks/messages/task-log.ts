import { defineMessages } from '../../runner/messages/message.ts';

/** Text about the stderr of a task of an unsuccessful job. {id} is the id of a task attempt. */
export const taskLogMessages = defineMessages('taskLog', {
  clusterCaption: 'The last lines that {id} wrote on the cluster:',
  localCaption:
    "The task's log is not available, so this is a local run of {command} on the input files, with your present scripts:",
  raised: '{file} raised {exception} at line {line}.',
  raisedLocally: 'In a local run, {file} raised {exception} at line {line}.',
  passedLocally:
    "The task's log is not available. In a local run on the input files, with your present scripts, {command} did not fail.",
  importPathHint:
    '{file} was sent with the job, but Hadoop keeps each file in a directory of its own, so Python did not find it. Add -cmdenv PYTHONPATH=. to the command.',
});
