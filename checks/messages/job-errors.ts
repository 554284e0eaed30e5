import { defineMessages } from '../../runner/messages/message.ts';

/** Errors that prevent the grading of a job. They are never charged to the student. */
export const jobErrorMessages = defineMessages('jobError', {
  unsupportedCodec: '{directory}/{name} cannot be read: the supported codecs are {codecs}.',
  removedOutput: '{path} was removed between listing and reading. Run the grader again.',
  logsOmitted:
    "--logs was probably left out. {id} read {actual} lines, and no successful job of the lab has a MAP_INPUT_RECORDS that matches the lab's own data set ({expected} lines) or a subset of its files. Pass the directory of the jobs' input files as --logs DIR.",
});
