import { defineMessages } from './message.ts';

/** Errors in the lab's input logs. */
export const logsMessages = defineMessages('logs', {
  missingDirectory: '--logs: there is no directory {path}',
  notDirectory: '--logs: {path} is a file. Pass the directory that contains the logs.',
  missingLog: "The log {path} is missing. Pass the directory that contains the lab's logs with --logs.",
  otherContent: '{path} exists with other content. Move it, or choose another directory.',
  invalidManifest: '{path} is not a valid manifest. {hint}',
  changedLogs: '{directory} no longer matches its manifest, {manifest}. Changed or missing: {names}. {hint}',
  restoreHint: 'Restore the original files, or ask the course staff to write the logs again.',
  noStudentId:
    'This submission has no student id, so its logs cannot be derived. Pass --student ID to "grade", or list the student in the --roster of "grade class".',
  needsCourseSeed:
    'This submission was made on per-student logs: it contains {manifest}. Grade it with --course-seed N, and with --student ID unless the command is "grade class".',
  warning: 'Warning: {reason}\n',
});
