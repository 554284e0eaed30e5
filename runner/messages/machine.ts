import { defineMessages } from './message.ts';

/** Errors of the machine that runs the student's programs. */
export const machineMessages = defineMessages('machine', {
  missingPython: "There is no python3 on PATH, and students' programs need it. Install Python 3.8 or later.",
  brokenPython: '{path} does not start Python: {reason}',
  unusablePython: 'Cannot run python3: {reason}',
  otherPython:
    'Programs run with {actual} (isolation: {isolation}), because {first} cannot be used: {reason}.',
  rootOnly: 'only root can access it',
  notExecutable: 'it is not executable. Put its interpreter, such as python3, before it',
  commandNotFound: 'command not found',
  cannotRun: 'Cannot run {name}: {reason}.',
  notInSystemPath: 'Cannot run {name}: command not found in {path}.',
  missingLibrary: 'Cannot run a compiled program: this machine lacks {library}.',
  missingDependency: 'Cannot run a program: this machine lacks its interpreter or a library.',
  openFileLimit:
    'Cannot start Python: the grader reached the limit on open files. Raise it with "ulimit -n", and grade again.',
  processLimit:
    'Cannot start Python: the grading machine reached its process limit. Raise it ("ulimit -u", or the container\'s PID limit), and grade again.',
  outOfMemory: 'Cannot start Python: the grading machine is out of memory. Free some, and grade again.',
  diskFull:
    "Cannot write the program's files: the temporary directory is full. Free some space or set TMPDIR, and grade again.",
  missingWorkingDirectory:
    'Cannot find Python: the current directory no longer exists. Change to another, and grade again.',
  missingExecutable:
    'Cannot start {path}: the file, or the interpreter or loader that it needs, does not exist. Reinstall it.',
  missingSandboxPath:
    'Cannot start the sandbox: the path {path} does not exist. Check TMPDIR and the installations of Python and the grader.',
  oomKilled:
    'The grading machine ran out of memory, and its OOM killer ended {command} below the limit of {limit} MB. Give the machine more memory, and grade again.',
  processShortage:
    'The grading machine cannot start the {limit} processes and threads that a program may use ({detail}). Raise its process limit, and grade again.',
  memoryShortage:
    'The grading machine cannot provide the {limit} MB of memory that a program may use ({detail}). Raise its memory limit, and grade again.',
  diskShortage:
    'The grading machine cannot store the {limit} MB that a program may write ({detail}). Free some space or set TMPDIR, and grade again.',
  cpuShortage:
    'The grading machine allows less than the {limit} s of CPU time that a program may use ({detail}). Raise its limit, and grade again.',
  openFileShortage:
    'The grading machine allows a program too few open files ({detail}). Raise its limit to 1024, and grade again.',
  noIsolation: "Refusing to run other people's programs, because they cannot be isolated here.",
  isolationHint:
    'To get isolation, grade on Linux with user namespaces allowed and bubblewrap installed\n(apt install bubblewrap). On macOS or Windows, use a Linux virtual machine.',
  noSandboxHint: 'If you trust these programs with all your files, pass --no-sandbox.',
});
