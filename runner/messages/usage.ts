import { defineMessages } from './message.ts';

/** Errors in the arguments of the commands that students run. */
export const usageMessages = defineMessages('usage', {
  unknownContract: 'There is no contract "{contract}". The lab has: {contracts}.',
  noContracts:
    'This lab checks a whole pipeline, so run grade to check it. To test one program, pass --input FILE, and for a mapper or a reducer also --reference PROGRAM.',
  missingScriptOrCommand:
    'There is no script at {path}. To test a command, put -- before it, and no quotes around it.',
  notPython: '{path} is not a Python file. Give the command that runs it after --, such as: -- awk -f {path}',
  missingScript: 'There is no script at {path}.',
  commandName: 'The command',
  unknownStep: 'There is no step {step}: the lab has steps 1 to {count}.',
  nothingToCheck:
    'Nothing to check: every selected check needs the cluster, and --code-only excludes such checks.',
  missingSubmission: 'There is no directory or archive at {path}.',
  singleScript:
    '{path} is one script, not a submission. Name its directory, or test it alone with: grade fuzz',
  invalidWebhdfs: "--webhdfs takes the NameNode's web address, such as http://localhost:9870, not {value}.",
  outputReplacesInput: '--output {path} would replace a file of the lab. Choose another name.',
  unwritableResult: 'Cannot write the result to {path}. {reason}',
  missingWorkspace: 'There is no directory at {path}. Name the directory that contains your scripts.',
  emptyWorkspace:
    "{path} contains none of the lab's files, so no zip was written. {reason} Name the directory that contains your scripts.",
  missingZipDirectory: 'There is no directory {path} to write the zip in.',
  zipExists: '{path} exists, and "grade collect" did not make it. Remove it, or choose another name.',
});
